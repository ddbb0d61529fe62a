//! Rebuilds the crate when a file is added or removed, which the embedding macro cannot tell cargo.

fn main() {
    println!("cargo::rerun-if-changed=.");
}
