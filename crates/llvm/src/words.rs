//! What words mean.

/// How the operands of an instruction are written. `typed` is a type and a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Alloca,
    Load,
    Store,
    Element,
    Phi,
    /// `typed, value`
    Binary,
    /// `typed to type`
    Cast,
    /// The same, and a pointer keeps its target.
    PointerCast,
    /// So many `typed`.
    Typed(u8),
    /// An operation and two `typed`.
    AtomicUpdate,
    VariadicArgument,
    Fence,
    /// The word before a `call`.
    Tail,
    Call,
    LandingPad,
    FuncletPad,
    Terminator(Terminator),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Terminator {
    Return,
    Branch,
    Switch,
    IndirectBranch,
    Invoke,
    CallBranch,
    Resume,
    CatchSwitch,
    CatchReturn,
    CleanupReturn,
    Unreachable,
}

impl Shape {
    #[inline]
    pub fn of(opcode: &str) -> Option<Self> {
        Some(match opcode {
            "load" => Self::Load,
            "store" => Self::Store,
            "alloca" => Self::Alloca,
            "call" => Self::Call,
            "getelementptr" => Self::Element,
            "phi" => Self::Phi,
            "icmp" | "fcmp" | "add" | "sub" | "mul" | "udiv" | "sdiv" | "urem" | "srem" | "shl" | "lshr" | "ashr" => {
                Self::Binary
            }
            "and" | "or" | "xor" | "fadd" | "fsub" | "fmul" | "fdiv" | "frem" => Self::Binary,
            "trunc" | "zext" | "sext" | "fptrunc" | "fpext" | "fptoui" | "fptosi" | "uitofp" | "sitofp" => Self::Cast,
            "ptrtoint" | "ptrtoaddr" | "inttoptr" => Self::Cast,
            "bitcast" | "addrspacecast" => Self::PointerCast,
            "fneg" | "freeze" | "extractvalue" => Self::Typed(1),
            "extractelement" | "insertvalue" => Self::Typed(2),
            "select" | "insertelement" | "shufflevector" | "cmpxchg" => Self::Typed(3),
            "atomicrmw" => Self::AtomicUpdate,
            "va_arg" => Self::VariadicArgument,
            "fence" => Self::Fence,
            "tail" | "musttail" | "notail" => Self::Tail,
            "landingpad" => Self::LandingPad,
            "catchpad" | "cleanuppad" => Self::FuncletPad,
            _ => Self::Terminator(match opcode {
                "br" => Terminator::Branch,
                "ret" => Terminator::Return,
                "switch" => Terminator::Switch,
                "indirectbr" => Terminator::IndirectBranch,
                "invoke" => Terminator::Invoke,
                "callbr" => Terminator::CallBranch,
                "resume" => Terminator::Resume,
                "catchswitch" => Terminator::CatchSwitch,
                "catchret" => Terminator::CatchReturn,
                "cleanupret" => Terminator::CleanupReturn,
                "unreachable" => Terminator::Unreachable,
                _ => return None,
            }),
        })
    }
}

#[inline]
pub(crate) fn is_type(word: &str) -> bool {
    match word.as_bytes() {
        b"ptr" | b"void" | b"double" | b"float" | b"label" | b"metadata" | b"token" | b"target" => true,
        b"half" | b"bfloat" | b"fp128" | b"x86_fp80" | b"ppc_fp128" | b"x86_mmx" | b"x86_amx" => true,
        [b'i', width @ ..] => !width.is_empty() && width.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}

/// A word between an opcode and its first type.
pub(crate) fn is_flag(word: &str) -> bool {
    matches!(
        word,
        "nsw" | "nuw" | "nusw" | "inbounds" | "exact" | "disjoint" | "nneg" | "samesign" | "weak" | "volatile"
    ) || matches!(word, "eq" | "ne" | "slt" | "sle" | "sgt" | "sge" | "ult" | "ule" | "ugt" | "uge")
        || matches!(
            word,
            "oeq" | "one" | "olt" | "ole" | "ogt" | "oge" | "ord" | "ueq" | "une" | "uno" | "true" | "false"
        )
        || matches!(word, "fast" | "nnan" | "ninf" | "nsz" | "arcp" | "contract" | "afn" | "reassoc")
}

pub(crate) fn is_ordering(word: &str) -> bool {
    matches!(word, "syncscope" | "unordered" | "monotonic" | "acquire" | "release" | "acq_rel" | "seq_cst")
}

/// How the constant goes on that starts with a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Constant {
    Simple,
    Undefined,
    /// `c"…"`
    Bytes,
    /// `no_cfi @f`
    Function,
    /// `asm sideeffect "…", "…"`
    Assembly,
    /// `add nuw (…)`
    Expression,
}

impl Constant {
    #[inline]
    pub fn of(word: &str) -> Option<Self> {
        Some(match word.as_bytes() {
            [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..] | [b'u' | b's', b'0', b'x', ..] => Self::Simple,
            b"null" | b"true" | b"false" | b"none" | b"zeroinitializer" => Self::Simple,
            b"undef" | b"poison" => Self::Undefined,
            b"c" => Self::Bytes,
            b"dso_local_equivalent" | b"no_cfi" => Self::Function,
            b"asm" => Self::Assembly,
            b"noundef" => return None,
            b"blockaddress" | b"splat" | b"ptrauth" => Self::Expression,
            _ => Shape::of(word).map(|_| Self::Expression)?,
        })
    }
}
