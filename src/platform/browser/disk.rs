//! Files in a browser. The page's are in the browser's storage, while a worker reads those that the
//! user has opened, and what it writes is downloaded.

use std::io;
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = listFiles)]
    fn list_files() -> Vec<String>;

    #[wasm_bindgen(js_name = readFile, catch)]
    fn read_file(path: &str, most: f64) -> Result<Vec<u8>, JsValue>;

    #[wasm_bindgen(js_name = writeFile, catch)]
    fn write_file(path: &str, bytes: &[u8]) -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = removeFile)]
    fn remove_file(path: &str);

    /// Returns whether it was free.
    #[wasm_bindgen(js_name = lockFile)]
    fn lock_file(path: &str) -> bool;
}

#[wasm_bindgen]
extern "C" {
    type Exception;

    #[wasm_bindgen(method, getter)]
    fn message(this: &Exception) -> String;
}

fn failure(thrown: JsValue) -> io::Error {
    io::Error::other(thrown.unchecked_into::<Exception>().message())
}

fn all_files() -> impl Iterator<Item = PathBuf> {
    list_files().into_iter().map(PathBuf::from)
}

/// The first `most` bytes of a file.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    read_file(&path.to_string_lossy(), most as f64).map_err(failure)
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_file(&path.to_string_lossy(), bytes).map_err(failure)
}

pub fn exists(path: &Path) -> bool {
    all_files().any(|file| file == path) || is_folder(path)
}

pub fn is_folder(path: &Path) -> bool {
    path.file_name().is_some() && !list(path).is_empty()
}

/// A folder here is only the start of a file's name.
pub fn create_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    all_files().filter(|file| file.parent() == Some(folder)).collect()
}

pub fn remove(path: &Path) -> io::Result<()> {
    remove_file(&path.to_string_lossy());
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &read(from, u64::MAX)?)?;
    remove(from)
}

/// Keeps other tabs from a file, until this one closes.
pub struct Lock;

impl Lock {
    pub fn new(path: &Path) -> io::Result<Self> {
        let was_free = lock_file(&path.to_string_lossy());
        was_free.then_some(Self).ok_or(io::ErrorKind::WouldBlock.into())
    }
}
