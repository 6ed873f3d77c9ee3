//! How the effect importers of Creator 3.8 and 2.4 differ, as data. Older effects never meet one.

use crate::project::Version;

/// What one importer does that the other does not. The rules that they share are in `check`.
#[derive(Debug)]
pub struct Importer {
    pub name: &'static str,
    pub version: Version,

    /// Whether it looks at the keys of the header's outermost map.
    pub reads_outermost_keys: bool,
    /// The keys of a pass that must hold maps, besides its blend state and properties.
    pub pass_maps: &'static [&'static str],
    /// The key of a property whose map it looks inside, and the one that it passes over.
    pub editor_keys: (&'static str, &'static str),
    pub has_migrations: bool,
    pub has_property_targets: bool,
    /// Besides those that both have.
    pub more_sampler_options: &'static [&'static str],
    /// Whether a priority may be a name with no number after it.
    pub takes_bare_priority: bool,
    pub names_depth_functions: bool,
    /// Whether `blend: true` alone ignores alpha.
    pub blend_needs_factors: bool,

    pub loads_project_chunks: bool,
    /// Whether it has dropped `cc-fog` and `CCPassShadowParams`.
    pub has_retired_names: bool,
    /// The directives in which it looks for a material's macros.
    pub switch_directives: &'static [&'static str],
    /// Otherwise it passes over `defined`, and stops at `||` and at a name of the language's.
    pub reads_whole_conditions: bool,
    /// Whether asking if a switch is defined is an error.
    pub refuses_defined_switches: bool,
    /// Whether a macro takes exactly one annotation, a range or options.
    pub takes_one_annotation: bool,
    /// `#pragma warning` and `#pragma error`.
    pub has_message_pragmas: bool,
    pub has_extension_pragma: bool,
    pub refuses_empty_pragma: bool,
    /// The extensions that are on in its trial compile.
    pub trial_extensions: &'static [&'static str],
    /// Whether a parser of its own meets a syntax error before WebGL does, and gives it another code.
    pub parses_first: bool,

    /// Whether `texture` can only be called, and not name a variable.
    pub reserves_texture: bool,
    /// Whether it can translate `texture(maps[0], uv)`.
    pub translates_sampler_elements: bool,
    /// Whether it can translate `texture( map, uv)`.
    pub allows_space_before_sampler: bool,
    pub samplers_take_precision: bool,
    /// Whether a Sprite throws unless some sampler has the name of its picture.
    pub needs_sprite_sampler: bool,
    /// Whether a `cc` uniform with no `#pragma builtin` is an error.
    pub refuses_unmarked_engine_names: bool,
    pub needs_output_locations: bool,
    /// Whether it works out the lengths of inputs and outputs, and not only of uniforms.
    pub reads_varying_lengths: bool,
    /// Whether a square matrix aligns to a column, and not to its whole size.
    pub aligns_matrices_by_column: bool,
    /// Whether a block can hold no struct, and no matrix but `mat4`.
    pub limits_member_types: bool,
    pub max_blocks: Option<usize>,
    /// With one, only blocks and samplers are numbered, each from its own start. Otherwise all kinds are, in turn.
    pub first_sampler_binding: Option<usize>,
}

/// Those that WebGL 1 can have.
pub const EXTENSIONS: [&str; 4] =
    ["GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod", "GL_EXT_frag_depth", "GL_EXT_draw_buffers"];

pub(super) const CREATOR_3_8: Importer = Importer {
    name: "Creator 3.8",
    version: Version { major: 3, minor: 8 },
    reads_outermost_keys: true,
    pass_maps: &["depthStencilState", "rasterizerState", "embeddedMacros"],
    editor_keys: ("editor", "inspector"),
    has_migrations: true,
    has_property_targets: true,
    more_sampler_options: &[],
    takes_bare_priority: true,
    names_depth_functions: true,
    blend_needs_factors: true,
    loads_project_chunks: true,
    has_retired_names: true,
    switch_directives: &["if", "elif"],
    reads_whole_conditions: true,
    refuses_defined_switches: false,
    takes_one_annotation: false,
    has_message_pragmas: true,
    has_extension_pragma: true,
    refuses_empty_pragma: false,
    trial_extensions: &EXTENSIONS,
    parses_first: false,
    reserves_texture: true,
    translates_sampler_elements: true,
    allows_space_before_sampler: true,
    samplers_take_precision: true,
    needs_sprite_sampler: false,
    refuses_unmarked_engine_names: false,
    needs_output_locations: true,
    reads_varying_lengths: true,
    aligns_matrices_by_column: true,
    limits_member_types: true,
    max_blocks: None,
    first_sampler_binding: None,
};

pub(super) const CREATOR_2_4: Importer = Importer {
    name: "Creator 2.4",
    version: Version { major: 2, minor: 4 },
    reads_outermost_keys: false,
    pass_maps: &["depthStencilState", "rasterizerState"],
    editor_keys: ("inspector", "editor"),
    has_migrations: false,
    has_property_targets: false,
    more_sampler_options: &["minLOD", "maxLOD", "mipLODBias", "borderColor"],
    takes_bare_priority: false,
    names_depth_functions: false,
    blend_needs_factors: false,
    loads_project_chunks: false,
    has_retired_names: false,
    switch_directives: &["if", "elif", "ifdef", "ifndef"],
    reads_whole_conditions: false,
    refuses_defined_switches: true,
    takes_one_annotation: true,
    has_message_pragmas: false,
    has_extension_pragma: false,
    refuses_empty_pragma: true,
    trial_extensions: &[],
    parses_first: true,
    reserves_texture: false,
    translates_sampler_elements: false,
    allows_space_before_sampler: false,
    samplers_take_precision: false,
    needs_sprite_sampler: true,
    refuses_unmarked_engine_names: true,
    needs_output_locations: false,
    reads_varying_lengths: false,
    aligns_matrices_by_column: false,
    limits_member_types: false,
    max_blocks: Some(17),
    first_sampler_binding: Some(30),
};
