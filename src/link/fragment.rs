//! The text after a link's `#`: `v1.DATA.end`, where DATA is zlib in URL-safe Base64.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};

use crate::Result;
use crate::support::error::error;
use crate::support::text::count;

const FORMAT_VERSION: u32 = 1;
/// A link without it was cut short. It also keeps a last `-` or `_` from passing for punctuation.
const END: &str = ".end";
/// Windows allows a command line little more than this.
const MOST_CHARACTERS: usize = 30_000;
const MOST_UNPACKED_BYTES: usize = 1 << 20;

/// Whether a text holds the start of such a fragment.
pub fn is_in(text: &str) -> bool {
    text.split_once('#').and_then(|(_, fragment)| split_version(fragment)).is_some()
}

fn split_version(fragment: &str) -> Option<(u32, &str)> {
    let (version, rest) = fragment.strip_prefix('v')?.split_once('.')?;
    Some((version.parse().ok()?, rest))
}

pub fn pack(bytes: &[u8]) -> Result<String> {
    let too_large = || error!("this is too large for a link; save it as a file, and send that");
    if bytes.len() > MOST_UNPACKED_BYTES {
        return Err(too_large());
    }
    let data = encode(bytes)?;
    if data.len() > MOST_CHARACTERS {
        return Err(too_large());
    }
    Ok(format!("v{FORMAT_VERSION}.{data}{END}"))
}

pub fn encode(bytes: &[u8]) -> Result<String> {
    let mut packed = Vec::new();
    let mut encoder = ZlibEncoder::new(bytes, Compression::best());
    encoder.read_to_end(&mut packed).map_err(|cause| error!("{cause}"))?;
    Ok(URL_SAFE_NO_PAD.encode(packed))
}

pub fn unpack(address: &str) -> Result<Vec<u8>> {
    let data = data_in(address)?;
    if data.len() > MOST_CHARACTERS {
        let limit = count(MOST_CHARACTERS as u64);
        return Err(error!("this link is longer than the limit of {limit} characters"));
    }
    let damaged = || error!("this link is damaged: some of its characters were changed or lost");
    let packed = URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?;
    let mut bytes = Vec::new();
    let mut decoder = ZlibDecoder::new(packed.as_slice()).take(MOST_UNPACKED_BYTES as u64 + 1);
    decoder.read_to_end(&mut bytes).map_err(|_| damaged())?;
    if bytes.len() > MOST_UNPACKED_BYTES {
        return Err(error!("this link unpacks to more than the limit of 1 MiB"));
    }
    Ok(bytes)
}

/// Mail and slides break long links into lines, and put punctuation after them.
fn data_in(address: &str) -> Result<String> {
    let fragment = address.split_once('#').map_or("", |(_, fragment)| fragment);
    // A browser shows such a break as an escaped space or line's end.
    let unescaped = ["%20", "%0A", "%0D"]
        .iter()
        .fold(fragment.to_owned(), |text, escape| text.replace(escape, ""));
    let fragment: String = unescaped.split_whitespace().collect();
    let cut_short = || error!("this link was cut short; copy all of it, up to the \"{END}\"");
    let Some((version, rest)) = split_version(&fragment) else {
        return Err(if format!("v{FORMAT_VERSION}").starts_with(&fragment) {
            cut_short()
        } else {
            error!("this is not a Plyground link, which has \"#v{FORMAT_VERSION}.\" in it")
        });
    };
    if version != FORMAT_VERSION {
        return Err(error!(
            "this link has format version {version}, and this Plyground reads up to {FORMAT_VERSION}; update it"
        ));
    }
    rest.split_once(END).map(|(data, _)| data.to_owned()).ok_or_else(cut_short)
}
