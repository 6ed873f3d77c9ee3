//! Which problems break a rule of Creator's, and how long it has had that rule.

use super::{CheckProblem, HeaderProblem, ProgramProblem};
use crate::effect::EffectProblem;
use crate::glsl::GlslProblem;
use crate::shader::{CompileProblem, ShaderProblem};
use crate::source::{Diagnostic, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The header's syntax, a program's need of an entry and a property's need of a uniform have never changed.
    Timeless,
    /// GLSL's own rules. They have not changed either, but what the engine's chunks declare has.
    Glsl,
    /// What an include, or a pass, names must exist.
    Include,
    /// Both 2.4 and 3.8 have it, so every 3.x between them does.
    Since24,
    /// Known only of the release that we measured.
    Recent,
}

/// The rule that a diagnostic is about, with Creator's code for it.
pub fn broken_by(fault: &Diagnostic) -> Option<(Rule, &'static str)> {
    of::<GlslProblem>(fault)
        .or_else(|| of::<EffectProblem>(fault))
        .or_else(|| of::<ShaderProblem>(fault))
        .or_else(|| of::<CompileProblem>(fault))
        .or_else(|| of::<CheckProblem>(fault))
        .or_else(|| of::<HeaderProblem>(fault))
        .or_else(|| of::<ProgramProblem>(fault))
}

fn of<P: Ruled>(fault: &Diagnostic) -> Option<(Rule, &'static str)> {
    let problem = fault.problem::<P>()?;
    Some((problem.rule()?, problem.code()))
}

trait Ruled: Problem {
    fn rule(&self) -> Option<Rule>;
}

impl Ruled for CompileProblem {
    fn rule(&self) -> Option<Rule> {
        Some(Rule::Glsl)
    }
}

impl Ruled for GlslProblem {
    #[rustfmt::skip]
    fn rule(&self) -> Option<Rule> {
        use GlslProblem::*;
        match self {
            ArgumentCount { .. } => Some(Rule::Recent),
            TooManyParameters { .. } | ExpandsTooFar { .. } => None,
            UnclosedCall { .. } | Unopened { .. } | UnnamedMacro | ErrorDirective { .. } | UnknownDirective { .. }
            | Unclosed { .. } | BadCondition => Some(Rule::Glsl),
        }
    }
}

impl Ruled for EffectProblem {
    #[rustfmt::skip]
    fn rule(&self) -> Option<Rule> {
        use EffectProblem::*;
        match self {
            NotAnEffect | LoneCarriageReturns | NoInstalledChunks { .. } | LackedChunk { .. } | MetadataTooLarge { .. }
            | TooManyProperties { .. } | NotANumber { .. } | OutOfScope { .. } | TooManyIncludes { .. }
            | IncludeCycle { .. } | ProgramTooLong { .. } | TooManyPrograms { .. } | Compute | EffectTooLarge { .. }
            | HeaderTooLarge { .. } | UsualVertex | NoSuchShader { .. } | ForCreator1 | NoShader | ScriptTooLarge { .. }
            | ScriptSyntax { .. } | TooManyShaders { .. } | NoMainImage | OldAnnotation { .. }
            | GuessedDialect { .. } | Buffer { .. } | SeveralPasses | LikelyBuffer { .. } | ChannelIsSprite
            | ChannelStandIn { .. } | UnreadValue { .. } | UnknownVarying { .. } | AlphaIgnored | AlphaCounts
            | MainLeftOut | CubeMap | CodeInComment { .. }
            => None,
            RenamedChunk { .. } | LinkedInclude | NoSuchChunk { .. } | MalformedInclude | MissingProgram { .. }
            | EndlessIncludes { .. } => Some(Rule::Include),
            BadTarget { .. } | ScatteredTarget { .. } | NoHeader | UnclosedBlock | HeaderNeeds { .. } | NotAList { .. }
            | MissingList { .. } | InvalidYaml { .. } | DuplicateKey { .. } => Some(Rule::Timeless),
            NotAMapping { .. } | StraySlash | ProgramInComment { .. } => Some(Rule::Since24),
            UnnamedAnnotation | UnclosedAnnotation { .. } | AnnotationNotYaml { .. } | BadRange | BadOptions
            | UnknownAnnotation { .. } => Some(Rule::Recent),
        }
    }
}

impl Ruled for ShaderProblem {
    #[rustfmt::skip]
    fn rule(&self) -> Option<Rule> {
        use ShaderProblem::*;
        match self {
            NoEntry { .. } | NotPassedOn { .. } | TypesDiffer { .. } | Unpassable { .. } => Some(Rule::Timeless),
            BadLength { .. } => Some(Rule::Recent),
            SamplerType { .. } | TooManySamplers { .. } | SamplerInStruct | TooManyUniforms { .. }
            | TooManyVaryings { .. } | StatementTooLong { .. } | WordTooLong { .. } | StatementTooDeep { .. }
            | InlinedTooLong { .. } | TooManyElements { .. } | CannotRun { .. } | NoCompiler | BuiltInOnWebgl2 { .. }
            | NotConstantOnWebgl2 { .. } | AbsentOnWebgl2 { .. } | ReservedOnWebgl2 { .. } => None,
            NotAType { .. } | InitialisedInput { .. } | UndeclaredSampler { .. } => Some(Rule::Glsl),
            UnendedBlock { .. } => Some(Rule::Since24),
        }
    }
}

impl Ruled for CheckProblem {
    #[rustfmt::skip]
    fn rule(&self) -> Option<Rule> {
        use CheckProblem::*;
        match self {
            UnreadableFolder { .. } | PlainGlsl { .. } | UnknownCode { .. } | Allowed { .. } | EngineEffect { .. }
            | LostTechnique { .. } | PassedOver { .. } | StaleNames { .. } | SetInVain { .. } | Summary { .. }
            | ScriptUnread { .. }
            | SyntaxOnly | DeadLink | NoCode | MovedInVain { .. } => None,
            RetiredChunk | IncludedTwice { .. } | MayBeNewer { .. } => Some(Rule::Recent),
            ProjectChunk | NamedAsEngineChunk { .. } | DatabaseInclude | IncludeFromChunk => Some(Rule::Include),
            Unparsed { .. } => Some(Rule::Timeless),
            PreprocessedByWebgl { .. } => Some(Rule::Glsl),
        }
    }
}

impl Ruled for HeaderProblem {
    #[rustfmt::skip]
    fn rule(&self) -> Option<Rule> {
        use HeaderProblem::*;
        match self {
            UnknownKey { .. } | UnknownValue { .. } | BlendWithoutFactors | HiddenPass | TargetCrashes
            | IgnoredUnspacedColon { .. } => None,
            BadPriority | TestedSwitch | StencilSidesDiffer { .. } | StatedType | TargetNotAMapping | NotAMapping { .. }
            | BareProperty { .. } | UnspacedColon { .. } => Some(Rule::Since24),
            UnknownSamplerOption { .. } => Some(Rule::Recent),
            NoTargetUniform { .. } | NoUniform { .. } | NumberReadAsText { .. } | TextForNumbers { .. }
            | UnusableValue { .. } | WrongCount { .. } | ListForSampler { .. } | TargetsNotAList
            => Some(Rule::Timeless),
        }
    }
}

impl Ruled for ProgramProblem {
    #[rustfmt::skip]
    fn rule(&self) -> Option<Rule> {
        use ProgramProblem::*;
        match self {
            DirectiveInBlock | SamplerPrecision | LooseUniform { .. } | InstanceName { .. } | SamplerInBlock { .. }
            | NarrowArray { .. } | ThreeComponents { .. } | Gap { .. } | RecursiveMacro { .. } | ElifAfterConstant
            | BlockNameClash { .. } | NoPrecision { .. } | LateExtension => Some(Rule::Since24),
            UnfixedLength { .. } | MemberType { .. } | SmallMatrix { .. } | UntranslatedReservedCall
            | MessagePragma { .. } | EmptyPragma | SeveralAnnotations | NoRangeOrOptions | AsksIfDefined { .. }
            | EngineName { .. } | TooManyBlocks { .. } | WrongNumber { .. } | NumberOutOfRange { .. }
            | NumberTaken { .. } | RetiredShadowMacro | OutputWithoutLocation { .. } | ReservedWord { .. }
            => Some(Rule::Recent),
            LostMember { .. } | UncallableEntry { .. } | DroppedFunction { .. } | UntranslatableCall | SeveralNames
            | NotOneSpace { .. } | UnseenMacro { .. } | LostMacro { .. } | ReplacedInTest { .. } | ElseIf
            | ExtraInDirective { .. } | AfterElse { .. } | UntestedDerivatives | RedefinedEngineMacro { .. }
            | RedefinedMacro { .. } | VersionLine | WordForNumber { .. } | ReservedMacroName | TokenPasting
            | RequiredExtension { .. } | ContinuedLine | UndeclaredModelMatrix { .. } => Some(Rule::Glsl),
            LostUnreadMember { .. } | MayBeTheEngines { .. } | AlwaysDefined { .. } | UnseenMacroMaybeSkipped { .. }
            | NeverFilled { .. } | OtherUvAttribute { .. } | NoSpriteSampler | LocalBlock | UnboundSpriteSampler
            | TakenForTheEngines { .. } | UnsetGlobal { .. } => None,
            PrecisionsDiffer { .. } | UnboundedEntry { .. } | UnopenedBrace { .. } | UnclosedBrace { .. }
            | TooManyAttributes { .. } => Some(Rule::Timeless),
        }
    }
}
