//! `smolab-bindgen MODULE FOLDER [--keep-names]`: what `wasm-bindgen --target web` does. That command also brings a test
//! runner, a web server and TLS, which take minutes to compile.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, options @ ..] = &args[..] else {
        return Err("give a module and a folder".into());
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(options != ["--keep-names"])
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
