//! What can go wrong in opening, loading and saving a document.

use crate::effect::Dialect;
use crate::source::problems;
use crate::words::{Text, text};

problems! {
    pub enum DocumentProblem {
        NoSuchTechnique { technique: usize, count: usize } = "technique" =>
            text!(document_no_such_technique, technique, count),
        LinkToShare = "save" => text!(document_link_to_share),
        NoPass = "no-pass" => text!(document_no_pass),
        TooManyTokens { limit: usize } = "limit" => text!(document_too_many_tokens, limit),
        UnusedValue { name: String } = "unused-value" => text!(document_unused_value, name),
        NoSuchProperty { name: String } = "option" => text!(document_no_such_property, name),
        NoSuchMacro { name: String } = "option" => text!(document_no_such_macro, name),
        NoSuchClip { name: String } = "option" => text!(document_no_such_clip, name),
        MacroWantsOption { name: String, options: Vec<String> } = "option" =>
            text!(document_macro_wants_option, name, options),
        MacroWantsNumber { name: String } = "option" => text!(document_macro_wants_number, name),
        PictureGone { material: String } = "stage" => text!(document_picture_gone, material),
        /// What a material names, and spritefx does not have.
        MissingAsset { missing: Missing } = if missing.is_in_game() { "stand-in" } else { "missing-asset" } =>
            missing.text(),
        NamedByUuid { asset: String } = "import" => text!(document_named_by_uuid, asset),
        NoUuid = "meta" => text!(document_no_uuid),
        /// `wanted` is a Type as Creator's inspector lists it.
        WrongPictureType { wanted: &'static str } = "import" => text!(document_wrong_picture_type, wanted),
        OutsideAssets = "import" => text!(document_outside_assets),
        Uncopyable = "import" => text!(document_uncopyable),
        Copied { asset: String } = "import" => text!(document_copied, asset),
        Unheld { names: Vec<String> } = "not-in-material" => text!(document_unheld, names),
        NotEffectFile = "material" => text!(document_not_effect_file),
        EffectTooOld { dialect: Dialect } = "material" => text!(document_effect_too_old, dialect = dialect.to_string()),
        EffectTooNew = "material" => text!(document_effect_too_new),
        MaterialNotUtf8 = "material" => text!(document_material_not_utf8),
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Missing {
    NoEffectNamed,
    Effect {
        material: String,
        uuid: String,
    },
    /// One of Creator's own, for something other than a sprite.
    EngineEffect {
        material: String,
        uuid: String,
        name: &'static str,
    },
    Picture {
        material: String,
        uuid: String,
        property: String,
    },
    /// The picture is there, with another Type than it had.
    Texture {
        picture: String,
        uuid: String,
    },
    EnginePicture {
        property: String,
        name: &'static str,
    },
    RenderTexture {
        property: String,
        file: String,
    },
    /// It is in a model, a cube map or a kind of picture that spritefx does not read.
    UnreadTexture {
        property: String,
        file: String,
    },
}

impl Missing {
    pub(super) fn problem(self) -> DocumentProblem {
        DocumentProblem::MissingAsset { missing: self }
    }

    /// Whether it is only spritefx that lacks the asset.
    pub fn is_in_game(&self) -> bool {
        matches!(
            self,
            Self::EngineEffect { .. }
                | Self::EnginePicture { .. }
                | Self::RenderTexture { .. }
                | Self::UnreadTexture { .. }
        )
    }

    fn text(&self) -> Text {
        match self {
            Self::NoEffectNamed => text!(document_no_effect_named),
            Self::Effect { material, uuid } => text!(document_missing_effect, material, uuid),
            Self::EngineEffect { material, uuid, name } => text!(document_engine_effect, material, uuid, name),
            Self::Picture { material, uuid, property } => {
                text!(document_missing_picture, material, uuid, name = property)
            }
            Self::Texture { picture, uuid } => text!(document_missing_texture, picture, uuid),
            Self::EnginePicture { property, name } => text!(document_engine_picture, property, name),
            Self::RenderTexture { property, file } => text!(document_render_texture, property, file),
            Self::UnreadTexture { property, file } => text!(document_unread_texture, property, file),
        }
    }
}
