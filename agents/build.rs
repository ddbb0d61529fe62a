//! Rebuilds the crate when an agent file is added or removed, which `include_dir!` cannot tell cargo.

fn main() {
    println!("cargo::rerun-if-changed=.");
}
