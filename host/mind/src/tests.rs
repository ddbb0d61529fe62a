pub fn seeded(c: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config::with_cases(c)
}
