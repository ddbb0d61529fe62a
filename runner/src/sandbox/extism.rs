//! Extism's guest interface, so that a plug-in built with any of its kits runs here under our limits.
//!
//! A plug-in's function is handed its arguments as a JSON object, and outputs its result as JSON.

mod kernel;

use human42_wit::Function;
use serde::{Serialize, de::DeserializeOwned};
use wasmtime::{Caller, Instance, InstancePre, Linker, Store, bail};

pub use self::kernel::Kernel;
use super::guest::{Guest, fault};
use crate::{Fault, limits};

const MODULE: &str = "extism:host/env";

/// Extism's number for the level `info`. Kits ask, and leave out whatever is less important.
const LOG_LEVEL: i32 = 2;

type Host<'a> = Caller<'a, Guest>;

pub fn link(linker: &mut Linker<Guest>) -> wasmtime::Result<()> {
    macro_rules! offer {
        ($($name:ident($kernel:pat $(, $argument:ident: $type:ty)*) $body:expr;)*) => {$(
            linker.func_wrap(MODULE, stringify!($name), |mut host: Host $(, $argument: $type)*| {
                let $kernel = host.data_mut().kernel();
                $body
            })?;
        )*};
    }
    offer! {
        free(kernel, at: u64) kernel.free(at);
        reset(kernel) kernel.reset();
        length(kernel, at: u64) kernel.block(at).len() as u64;
        length_unsafe(kernel, at: u64) kernel.block(at).len() as u64;
        memory_bytes(kernel) kernel.size() as u64;
        load_u8(kernel, at: u64) u32::from(u8::from_le_bytes(kernel.load(at)));
        load_u64(kernel, at: u64) u64::from_le_bytes(kernel.load(at));
        store_u8(kernel, at: u64, byte: u32) kernel.store(at, [byte as u8]);
        store_u64(kernel, at: u64, word: u64) kernel.store(at, word.to_le_bytes());
        input_offset(kernel) kernel.input.at;
        input_length(kernel) kernel.input.length;
        input_load_u8(kernel, at: u64) u32::from(u8::from_le_bytes(kernel.load_input(at)));
        input_load_u64(kernel, at: u64) u64::from_le_bytes(kernel.load_input(at));
        input_set(kernel, at: u64, length: u64) kernel.input = (at, length).into();
        output_set(kernel, at: u64, length: u64) kernel.output = (at, length).into();
        output_offset(kernel) kernel.output.at;
        output_length(kernel) kernel.output.length;
        error_set(kernel, at: u64) kernel.error = at;
        error_get(kernel) kernel.error;
        var_set(kernel, name: u64, value: u64) Ok::<_, wasmtime::Error>(kernel.set_variable(name, value)?);
        // There is no configuration, and no request is ever made.
        config_get(_, _name: u64) 0_u64;
        http_status_code(_) 0_u32;
        http_headers(_) 0_u64;
        get_log_level(_) LOG_LEVEL;
    }
    linker.func_wrap(MODULE, "alloc", |mut host: Host, length: u64| Ok(alloc(host.data_mut(), length)?))?;
    linker.func_wrap(MODULE, "var_get", |mut host: Host, name: u64| {
        let value = host.data_mut().kernel().variable(name);
        Ok(put(host.data_mut(), &value)?)
    })?;
    linker.func_wrap(MODULE, "http_request", |_: u64, _: u64| -> wasmtime::Result<u64> {
        bail!("it made an HTTP request, and agents have no network")
    })?;
    for level in ["trace", "debug", "info", "warn", "error"] {
        linker.func_wrap(MODULE, &format!("log_{level}"), |mut host: Host, at: u64| {
            let (log, kernel) = (host.data_mut().log().clone(), host.data_mut().kernel());
            log.line(kernel.block(at));
            kernel.free(at);
        })?;
    }
    Ok(())
}

/// Also starts the plug-in's language runtime, if it has one.
pub fn instantiate(pre: &InstancePre<Guest>, store: &mut Store<Guest>) -> wasmtime::Result<Instance> {
    let instance = pre.instantiate(&mut *store)?;
    let start = ["__wasm_call_ctors", "_initialize"]
        .into_iter()
        .find_map(|name| instance.get_typed_func::<(), ()>(&mut *store, name).ok());
    start.map(|start| start.call(store, ())).transpose()?;
    Ok(instance)
}

pub fn call<T: DeserializeOwned>(
    store: &mut Store<Guest>,
    instance: Instance,
    function: Function,
    arguments: &impl Serialize,
) -> Result<T, Fault> {
    let name = function.plug_in_name();
    // The functions of one interface come apart here, so a hook that is left out does nothing.
    let Some(export) = instance.get_func(&mut *store, &name) else {
        return serde_json::from_str("null").map_err(|_| Fault::Link(format!("`{name}` is not exported")));
    };
    let input = serde_json::to_vec(arguments).expect("arguments are plain data");
    store.data_mut().kernel().reset();
    let at = put(store.data_mut(), &input)?;
    store.data_mut().kernel().input = (at, input.len() as u64).into();

    let status = match (export.typed::<(), i32>(&*store), export.typed::<(), ()>(&*store)) {
        (Ok(export), _) => export.call(&mut *store, ()),
        (_, Ok(export)) => export.call(&mut *store, ()).map(|()| 0),
        _ => return Err(Fault::Link(format!("`{name}` must take nothing, as Extism's functions do"))),
    };
    let kernel = store.data_mut().kernel();
    match (status.map_err(fault)?, kernel.block(kernel.error)) {
        (0, []) => {}
        (status, []) => return Err(Fault::Trap(format!("`{name}` returned {status}"))),
        (_, error) => {
            let error = String::from_utf8_lossy(&error[..error.len().min(limits::LOG_BYTES)]);
            return Err(Fault::Trap(error.into_owned()));
        }
    }
    let bad = |why: &dyn std::fmt::Display| Fault::BadAnswer(format!("the output of `{name}`: {why}"));
    let output = kernel.output().filter(|output| output.len() <= limits::HOSTCALL_BYTES);
    serde_json::from_slice(output.ok_or_else(|| bad(&"it is out of bounds, or too long"))?)
        .map_err(|error| bad(&error))
}

/// The kernel's memory counts against the same cap as the plug-in's own.
fn alloc(guest: &mut Guest, length: u64) -> Result<u64, Fault> {
    let growth = guest.kernel().growth_for(length);
    guest.charge(growth)?;
    Ok(guest.kernel().alloc(length))
}

fn put(guest: &mut Guest, bytes: &[u8]) -> Result<u64, Fault> {
    let at = alloc(guest, bytes.len() as u64)?;
    guest.kernel().fill(at, bytes);
    Ok(at)
}
