//! Storage by digest.

use std::{
    fs::{self, File},
    time::SystemTime,
};

use human42_registry::{Shelf, ShelfError};
use human42_wit::Digest;
use tempfile::tempdir;

#[test]
fn what_is_put_is_there_on_reopening_with_one_file_each() {
    let folder = tempdir().unwrap();
    let place = folder.path().join("new/shelf");
    let components: Vec<[u8; 1]> = (0..50).map(|number| [number % 40]).collect();
    Shelf::open(&place).unwrap().put_all(components.iter().map(|bytes| &bytes[..])).unwrap();

    let shelf = Shelf::open(&place).unwrap();
    assert!(components.iter().all(|bytes| shelf.get(Digest::of(bytes)).unwrap() == bytes));
    assert_eq!(fs::read_dir(place).unwrap().count(), 40);
    assert!(matches!(shelf.get(Digest::of(b"other")), Err(ShelfError::Unreadable { .. })));
}

#[test]
fn a_sound_copy_is_left_alone_and_a_damaged_one_is_caught_and_replaced() {
    let folder = tempdir().unwrap();
    let shelf = Shelf::open(folder.path()).unwrap();
    let digest = shelf.put(b"component").unwrap();
    let path = folder.path().join(format!("{digest}.wasm"));

    File::open(&path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    shelf.put(b"component").unwrap();
    assert_eq!(path.metadata().unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);

    fs::write(&path, b"damaged").unwrap();
    assert!(matches!(shelf.get(digest), Err(ShelfError::Damaged { .. })));
    shelf.put(b"component").unwrap();
    assert_eq!(shelf.get(digest).unwrap(), b"component");
}
