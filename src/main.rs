fn main() -> std::process::ExitCode {
    spritefx::cli::main()
}
