//! A guest that is ready to be instantiated: a component, or an Extism plug-in.

use human42_wit::Function;
use serde::de::DeserializeOwned;
use wasmtime::{
    Engine, Module, Precompiled, Store,
    component::{self, Component, ComponentExportIndex, ComponentNamedList, Lift, Lower},
};

use super::{
    arguments::Arguments,
    extism,
    guest::{Guest, fault},
    imports, wasi,
};
use crate::Fault;

/// How a core module begins. A component has another version.
const MODULE_PREAMBLE: &[u8] = b"\0asm\x01\0\0\0";

/// Everything that either kind of guest may import.
pub struct Linkers {
    engine: Engine,
    components: component::Linker<Guest>,
    plug_ins: wasmtime::Linker<Guest>,
}

/// A guest with its imports, and a component's exports, already looked up.
pub enum Linked {
    Component { pre: component::InstancePre<Guest>, exports: Vec<Option<ComponentExportIndex>> },
    PlugIn(wasmtime::InstancePre<Guest>),
}

#[derive(Clone, Copy)]
pub enum Instance<'a> {
    Component(component::Instance, &'a [Option<ComponentExportIndex>]),
    PlugIn(wasmtime::Instance),
}

impl Linkers {
    pub fn new(engine: &Engine) -> wasmtime::Result<Self> {
        let (mut components, mut plug_ins) = (component::Linker::new(engine), wasmtime::Linker::new(engine));
        wasi::link_components(&mut components)?;
        imports::link(&mut components)?;
        wasi::link_plug_ins(&mut plug_ins)?;
        extism::link(&mut plug_ins)?;
        Ok(Self { engine: engine.clone(), components, plug_ins })
    }

    pub fn compile(&self, wasm: &[u8]) -> Result<Linked, Fault> {
        if wasm.starts_with(MODULE_PREAMBLE) {
            self.plug_in(Module::from_binary(&self.engine, wasm))
        } else {
            self.component(Component::from_binary(&self.engine, wasm))
        }
    }

    /// # Safety
    ///
    /// `code` will be executed as it is, so it must have come from [`Linked::code`].
    #[expect(unsafe_code)]
    pub unsafe fn restore(&self, code: &[u8]) -> Result<Linked, Fault> {
        // SAFETY: the caller vouches for `code`.
        unsafe {
            match Engine::detect_precompiled(code) {
                Some(Precompiled::Module) => self.plug_in(Module::deserialize(&self.engine, code)),
                _ => self.component(Component::deserialize(&self.engine, code)),
            }
        }
    }

    fn component(&self, component: wasmtime::Result<Component>) -> Result<Linked, Fault> {
        let component = component.map_err(does_not_compile)?;
        let export = |function: &Function| {
            let interface = component.get_export_index(None, function.interface().path().as_str())?;
            component.get_export_index(Some(&interface), function.to_string().as_str())
        };
        let pre = self.components.instantiate_pre(&component).map_err(does_not_link)?;
        Ok(Linked::Component { pre, exports: Function::ALL.iter().map(export).collect() })
    }

    fn plug_in(&self, module: wasmtime::Result<Module>) -> Result<Linked, Fault> {
        self.plug_ins
            .instantiate_pre(&module.map_err(does_not_compile)?)
            .map(Linked::PlugIn)
            .map_err(does_not_link)
    }
}

impl Linked {
    /// Its machine code.
    pub fn code(&self) -> Result<Vec<u8>, Fault> {
        match self {
            Self::Component { pre, .. } => pre.component().serialize(),
            Self::PlugIn(pre) => pre.module().serialize(),
        }
        .map_err(does_not_compile)
    }

    pub fn instantiate(&self, store: &mut Store<Guest>) -> Result<Instance<'_>, Fault> {
        match self {
            Self::Component { pre, exports } => {
                pre.instantiate(store).map(|it| Instance::Component(it, exports))
            }
            Self::PlugIn(pre) => extism::instantiate(pre, store).map(Instance::PlugIn),
        }
        .map_err(fault)
    }
}

impl Instance<'_> {
    pub fn call<T>(
        self,
        store: &mut Store<Guest>,
        function: Function,
        arguments: &impl Arguments,
    ) -> Result<T, Fault>
    where
        T: Lift + DeserializeOwned + 'static,
    {
        let (instance, exports) = match self {
            Self::Component(instance, exports) => (instance, exports),
            Self::PlugIn(instance) => return extism::call(store, instance, function, arguments),
        };
        let misfit =
            |why: &str| Fault::Link(format!("`{function}` in `{}` {why}", function.interface().path()));
        let export = exports[function as usize].ok_or_else(|| misfit("is not exported"))?;
        let called = call_if_it_fits(store, instance, export, arguments.lowered::<i16>()).or_else(|error| {
            call_if_it_fits(store, instance, export, arguments.lowered::<u8>()).or(Err(error))
        });
        called.map_err(|error| {
            misfit(&format!("has the wrong type ({error:#}); build it against `agent.wit`"))
        })?
    }
}

/// The outer error means that the export has another type, and was not called.
fn call_if_it_fits<A: ComponentNamedList + Lower, T: Lift + 'static>(
    store: &mut Store<Guest>,
    instance: component::Instance,
    export: ComponentExportIndex,
    arguments: A,
) -> wasmtime::Result<Result<T, Fault>> {
    let function = instance.get_typed_func::<A, (T,)>(&mut *store, export)?;
    Ok(function.call(store, arguments).map(|(result,)| result).map_err(fault))
}

fn does_not_compile(error: wasmtime::Error) -> Fault {
    Fault::Compile(format!("{error:#}"))
}

fn does_not_link(error: wasmtime::Error) -> Fault {
    Fault::Link(format!("{error:#}"))
}
