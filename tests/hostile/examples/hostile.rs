//! Writes every hostile guest into a folder that `human42 agent check` and `run --agents` can read.

use std::{env, error::Error, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name a folder to write the guests into")?);
    for guest in human42_hostile::all() {
        guest.save(&folder)?;
        println!("{:<28}{}", guest.name, guest.purpose);
    }
    Ok(())
}
