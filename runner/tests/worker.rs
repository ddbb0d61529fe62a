//! The worker that this crate's tests start.
fn main() -> std::process::ExitCode {
    human42_runner::serve()
}
