//! Writes a module's JavaScript glue. As a member of the workspace it has the very version of
//! wasm-bindgen that the module has, which an installed tool seldom does.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: chuhe-bindgen MODULE FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("chuhe").web(true)?.typescript(true);
    bindgen.remove_name_section(true).omit_default_module_path(true).generate(folder)
}
