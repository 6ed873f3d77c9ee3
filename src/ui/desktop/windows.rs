//! The program is a console program, so that shells wait for its commands and see their exit status.

use std::io::IsTerminal;

use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};

/// Started from Explorer, the program is alone on a console made for it, which it closes.
pub fn prepare() {
    let mut processes = [0; 2];
    // A pipe from the language server outlives the console.
    let input = std::io::stdin().is_terminal().then_some(STD_INPUT_HANDLE);
    // SAFETY: the list is as long as the count says, and the other calls read no memory.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 {
            FreeConsole();
            // Left as they are, the dead handles would keep other programs from being started.
            for stream in [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].into_iter().chain(input) {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
}
