//! The calls into glslang's C interface.
//!
//! The `glslang` crate makes SPIR-V only from GLSL ES 3.10 and later, whose built-in functions take glslang six times as
//! long to set up as those of 3.00, in four times the memory. The library itself has no such limit.

use std::ffi::{CStr, c_char};
use std::ptr;

use glslang::Compiler;
use glslang::limits::ResourceLimits;
use glslang_sys as sys;

use crate::shader::stage::ShaderStage;

/// A shader that has been parsed by the rules of its own `#version`.
pub struct Parsed {
    stage: sys::glslang_stage_t,
    shader: *mut sys::glslang_shader_t,
    program: *mut sys::glslang_program_t,
}

pub struct Linked(Parsed);

impl Parsed {
    /// The error is glslang's log. A `Compiler` shows that the library has been set up.
    pub fn new(_: &Compiler, code: &CStr, stage: ShaderStage, limits: &ResourceLimits) -> Result<Self, String> {
        let stage = match stage {
            ShaderStage::Vertex => sys::glslang_stage_t::Vertex,
            ShaderStage::Fragment => sys::glslang_stage_t::Fragment,
        };
        let input = sys::glslang_input_t {
            language: sys::glslang_source_t::GLSL,
            stage,
            client: sys::glslang_client_t::None,
            client_version: sys::glslang_target_client_version_t::OpenGL450,
            target_language: sys::glslang_target_language_t::None,
            target_language_version: sys::glslang_target_language_version_t::SPIRV1_0,
            code: code.as_ptr(),
            default_version: 100,
            default_profile: sys::glslang_profile_t::None,
            force_default_version_and_profile: 0,
            forward_compatible: 0,
            messages: sys::glslang_messages_t::CASCADING_ERRORS,
            // `ResourceLimits` is a transparent wrapper of this type.
            resource: ptr::from_ref(limits).cast(),
            callbacks: sys::glsl_include_callbacks_t {
                include_system: None,
                include_local: None,
                free_include_result: None,
            },
            callbacks_ctx: ptr::null_mut(),
        };
        // SAFETY: glslang reads `input`, and what it points to, only until parsing ends. `Drop` frees both handles.
        unsafe {
            let parsed =
                Self { stage, shader: sys::glslang_shader_create(&input), program: sys::glslang_program_create() };
            if sys::glslang_shader_preprocess(parsed.shader, &input) == 0
                || sys::glslang_shader_parse(parsed.shader, &input) == 0
            {
                return Err(log(sys::glslang_shader_get_info_log(parsed.shader)));
            }
            Ok(parsed)
        }
    }

    /// Recursion and missing bodies show only now. It takes time in the square of the number of functions.
    pub fn link(self) -> Result<Linked, String> {
        // SAFETY: both handles are alive, and the shader has been parsed.
        unsafe {
            sys::glslang_program_add_shader(self.program, self.shader);
            if sys::glslang_program_link(self.program, sys::glslang_messages_t::DEFAULT.0) == 0 {
                return Err(log(sys::glslang_program_get_info_log(self.program)));
            }
        }
        Ok(Linked(self))
    }
}

impl Linked {
    /// The module follows OpenGL's conventions, and has no bindings.
    pub fn into_spirv(self) -> Vec<u32> {
        let Parsed { program, stage, .. } = self.0;
        // SAFETY: the program is linked with this stage, and `words` has the size that glslang fills.
        unsafe {
            sys::glslang_program_SPIRV_generate(program, stage);
            let mut words = vec![0; sys::glslang_program_SPIRV_get_size(program)];
            sys::glslang_program_SPIRV_get(program, words.as_mut_ptr());
            words
        }
    }
}

impl Drop for Parsed {
    fn drop(&mut self) {
        // SAFETY: nothing else holds them. The program refers to the shader, so it goes first.
        unsafe {
            sys::glslang_program_delete(self.program);
            sys::glslang_shader_delete(self.shader);
        }
    }
}

/// # Safety
///
/// `text` is the log of a shader or program that is still alive.
unsafe fn log(text: *const c_char) -> String {
    // SAFETY: glslang's logs are C strings.
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
}
