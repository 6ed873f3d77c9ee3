//! The program is a console program, so that shells wait for its commands and see their exit status.

use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};

/// Started from Explorer, the program is alone on a console made for it, which it closes.
pub fn prepare() {
    let mut processes = [0; 2];
    // SAFETY: the list is as long as the count says, and the other calls read no memory.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 {
            FreeConsole();
            // Left as they are, the dead handles would keep other programs from being started.
            for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
}
