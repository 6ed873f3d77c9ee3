//! The value of an expression, and what is noted on the way.

use super::builtins::{self, component, summary};
use super::memory::{Slot, Value, fitted, paired};
use super::{Lane, MAX_STEPS, Premultiplying, Read, Run, Sources};
use crate::glsl::tree::{ExpressionId, ExpressionKind, Meaning};
use crate::glsl::{Base, Origin, Scalar, Token, Type};
use crate::source::Span;

impl<'a> Run<'_, 'a> {
    pub(super) fn value(&mut self, id: ExpressionId) -> Value {
        self.steps += 1;
        let lanes = if self.steps > MAX_STEPS { Vec::new() } else { self.lanes(id) };
        fitted(&lanes, self.tree[id].ty)
    }

    fn lanes(&mut self, id: ExpressionId) -> Vec<Lane> {
        let tree = self.tree;
        match tree[id].kind {
            ExpressionKind::Literal(token) => vec![literal(token, tree[id].value)],
            ExpressionKind::Name(name) if name.is("gl_FragCoord") => {
                vec![Lane::new(0.0, f64::INFINITY, Sources::FRAG_COORD)]
            }
            ExpressionKind::Name(name) => self.memory.get(self.slot(name)).map_or(Vec::new(), |value| value.to_vec()),
            ExpressionKind::Group(inner) => self.value(inner).to_vec(),
            ExpressionKind::Prefix { operator, operand } | ExpressionKind::Postfix { operand, operator } => {
                let is_postfix = matches!(tree[id].kind, ExpressionKind::Postfix { .. });
                self.unary(operator, operand, is_postfix)
            }
            ExpressionKind::Binary { left, operator, right } => self.binary(id, operator, [left, right]),
            ExpressionKind::Assignment { target, operator, value } => {
                let lanes = if operator.is("=") {
                    self.value(value).to_vec()
                } else {
                    self.binary(id, operator, [target, value])
                };
                self.store(target, &lanes);
                lanes
            }
            ExpressionKind::Choice { condition, then, otherwise } => match self.value(condition)[0] {
                Lane::ONE => self.value(then).to_vec(),
                Lane::ZERO => self.value(otherwise).to_vec(),
                truth => paired(&self.value(then), &self.value(otherwise), |a, b| a.either(b, truth.from)).to_vec(),
            },
            ExpressionKind::Call { name, ref arguments } => self.call(id, name, arguments),
            ExpressionKind::Constructor { ty, ref arguments } => self.construct(ty, arguments),
            ExpressionKind::Index { base, .. } | ExpressionKind::Field { base, .. } => {
                let whole = self.value(base);
                match self.selection(id) {
                    Ok(indices) => indices.into_iter().map(|index| component(&whole, index)).collect(),
                    Err(cause) => vec![summary(&whole, cause)],
                }
            }
            ExpressionKind::Length(_) | ExpressionKind::Missing => Vec::new(),
        }
    }

    pub(super) fn store(&mut self, target: ExpressionId, lanes: &[Lane]) {
        let lanes = fitted(lanes, self.tree[target].ty);
        match self.tree[target].kind {
            ExpressionKind::Name(name) => self.memory.set(self.slot(name), lanes),
            ExpressionKind::Group(inner) => self.store(inner, &lanes),
            ExpressionKind::Index { base, .. } | ExpressionKind::Field { base, .. } => {
                let mut whole = self.value(base).to_vec();
                match self.selection(target) {
                    Ok(indices) => {
                        for (index, lane) in indices.into_iter().zip(lanes.iter()) {
                            if let Some(part) = whole.get_mut(index) {
                                *part = *lane;
                            }
                        }
                    }
                    Err(cause) => {
                        for part in &mut whole {
                            *part = part.either(summary(&lanes, cause), cause);
                        }
                    }
                }
                self.store(base, &whole);
            }
            _ => {}
        }
    }

    fn slot(&self, name: &'a Token) -> Slot<'a> {
        match self.tree.meaning(self.tree.index_of(name)) {
            Meaning::Uses(symbol) | Meaning::Declares(symbol) => Slot::Declared(symbol),
            Meaning::None | Meaning::Free => Slot::BuiltIn(&name.text),
        }
    }

    /// The components of a vector that a swizzle or an index picks. Of anything else, what decides which part it is.
    fn selection(&mut self, id: ExpressionId) -> Result<Vec<usize>, Sources> {
        let tree = self.tree;
        let is_vector = |base: ExpressionId| tree[base].ty.value().is_some_and(|ty| ty.columns == 1);
        match tree[id].kind {
            ExpressionKind::Field { base, name } if is_vector(base) => {
                let index = |letter: char| ["xyzw", "rgba", "stpq"].iter().find_map(|set| set.find(letter));
                name.text.chars().map(index).collect::<Option<_>>().ok_or(Sources::NONE)
            }
            ExpressionKind::Index { base, index } => {
                let index = self.value(index)[0];
                match index.constant() {
                    Some(index) if is_vector(base) => Ok(vec![index as usize]),
                    _ => Err(index.from),
                }
            }
            _ => Err(Sources::NONE),
        }
    }

    fn unary(&mut self, operator: &Token, operand: ExpressionId, is_postfix: bool) -> Vec<Lane> {
        let old = self.value(operand);
        match operator.text.as_str() {
            "+" => old.to_vec(),
            "-" => old.iter().map(|lane| lane.negated()).collect(),
            "!" => vec![old[0].flipped()],
            "++" | "--" => {
                let new = builtins::binary(&operator.text[..1], &old, &[Lane::ONE]);
                self.store(operand, &new);
                if is_postfix { old.to_vec() } else { new }
            }
            _ => vec![Lane::any(Sources::of(&old))],
        }
    }

    /// Also the arithmetic of an assignment such as `*=`.
    fn binary(&mut self, id: ExpressionId, operator: &Token, sides: [ExpressionId; 2]) -> Vec<Lane> {
        let is_assignment = matches!(self.tree[id].kind, ExpressionKind::Assignment { .. });
        let sign = if is_assignment { operator.text.trim_end_matches('=') } else { &operator.text };
        let [left, right] = sides.map(|side| self.value(side));
        self.found.divides_by_zero |= sign == "/" && right.contains(&Lane::ZERO);
        if self.call.is_authors {
            self.note_uv_arithmetic(operator, Sources::of(&left) | Sources::of(&right));
            if sign == "*" {
                let is_removable = is_assignment && self.call.block_statement == Some(id);
                self.note_premultiplying(is_removable.then_some(id), operator, sides, [&left, &right]);
            } else if sign == "/" {
                self.note_screen_division(operator, &left, &right);
            }
        }
        let types = sides.map(|side| self.tree[side].ty.value());
        let has_matrix = types.iter().flatten().any(|ty| ty.columns > 1);
        match sign {
            "," => right.to_vec(),
            "*" if has_matrix && left.len() > 1 && right.len() > 1 => vec![builtins::matrix_product(&left, &right)],
            "/" if types[0].is_some_and(|ty| ty.scalar == Scalar::Int) => {
                builtins::call("trunc", &[&builtins::binary(sign, &left, &right)])
            }
            _ => builtins::binary(sign, &left, &right),
        }
    }

    fn construct(&mut self, ty: Type, arguments: &[ExpressionId]) -> Vec<Lane> {
        let mut lanes = Vec::new();
        for argument in arguments {
            lanes.extend_from_slice(&self.value(*argument));
        }
        let Some(ty) = ty.value() else { return lanes };
        if ty.columns > 1 && lanes.len() != ty.components() {
            // A diagonal, or a matrix of another size.
            lanes.extend([Lane::ZERO, Lane::ONE]);
            return vec![summary(&lanes, Sources::NONE)];
        }
        lanes.truncate(ty.components());
        match ty.scalar {
            _ if lanes.is_empty() => lanes,
            Scalar::Float => lanes,
            Scalar::Int | Scalar::Uint => builtins::call("trunc", &[&lanes]),
            Scalar::Bool => lanes.iter().map(|lane| lane.equals(Lane::ZERO).flipped()).collect(),
        }
    }

    fn call(&mut self, id: ExpressionId, name: &'a Token, arguments: &[ExpressionId]) -> Vec<Lane> {
        let site = if self.call.is_authors { Some(id) } else { self.site };
        if let Slot::Declared(symbol) = self.slot(name)
            && let Some(function) = self.functions.get(&symbol).copied()
        {
            self.site = site;
            return self.enter(function, arguments).to_vec();
        }
        let values: Vec<Value> = arguments.iter().map(|argument| self.value(*argument)).collect();
        let values: Vec<&[Lane]> = values.iter().map(|value| &value[..]).collect();
        let takes_sampler =
            arguments.first().is_some_and(|first| matches!(self.tree[*first].ty.base, Base::Sampler(_)));
        match values[..] {
            [sampler, place, ..] if takes_sampler && !name.is("textureSize") => {
                self.read(site.unwrap_or(id), sampler[0], place)
            }
            _ => {
                if self.call.is_authors {
                    self.note_uv_arithmetic(name, Sources::of(&values.concat()));
                }
                self.found.divides_by_zero |=
                    name.is("mod") && values.last().is_some_and(|by| by.contains(&Lane::ZERO));
                builtins::call(&name.text, &values)
            }
        }
    }

    fn read(&mut self, site: ExpressionId, sampler: Lane, place: &[Lane]) -> Vec<Lane> {
        let sampler = sampler.constant().and_then(|index| self.samplers.get(index as usize)).copied();
        let mut from = Sources::of(place).without(Sources::SPRITE | Sources::NODE_COLOR | Sources::NAN);
        if place.iter().any(|lane| lane.is_undefined()) {
            from |= Sources::UNDEFINED;
        }
        if let (Some(sampler), ExpressionKind::Call { name, arguments }) = (sampler, &self.tree[site].kind) {
            let place_text = arguments.get(1).and_then(|place| self.text_of(*place));
            let call = name.span.clone();
            self.found.reads.push(Read { sampler: sampler.to_owned(), place: place.to_vec(), call, place_text });
        }
        let [color, alpha] = match sampler {
            Some(sampler) if !self.inputs.is_sprite(sampler) => [Sources::TEXTURE; 2],
            _ => [Sources::SPRITE_COLOR, Sources::SPRITE_ALPHA],
        };
        let color = Lane::share(from | color);
        vec![color, color, color, if self.inputs.is_opaque() { Lane::ONE } else { Lane::share(from | alpha) }]
    }

    fn note_uv_arithmetic(&mut self, operator: &Token, from: Sources) {
        if from.has_any(Sources::UV) && !from.has_any(Sources::SPRITE | Sources::TEXTURE) && !operator.from_engine {
            self.found.uv_arithmetic.get_or_insert_with(|| operator.span.clone());
        }
    }

    fn note_premultiplying(
        &mut self,
        removable: Option<ExpressionId>,
        operator: &Token,
        sides: [ExpressionId; 2],
        values: [&[Lane]; 2],
    ) {
        for (alpha, color) in [(0, 1), (1, 0)] {
            let from = values[alpha][0].from;
            let is_alpha = from.has_any(Sources::SPRITE_ALPHA) && !from.has_any(Sources::SPRITE_COLOR);
            if !is_alpha || !values[color][0].from.has_any(Sources::SPRITE_COLOR) {
                continue;
            }
            let place = Premultiplying {
                operator: operator.span.clone(),
                is_of_whole_color: values[color].len() >= 3,
                factor: if values[alpha].len() == 1 { self.text_of(sides[alpha]) } else { None },
                statement: removable.and_then(|whole| self.text_of(whole)),
            };
            // A whole colour's product outranks those of single channels, which only count together.
            let places = &mut self.found.premultiplying;
            if place.is_of_whole_color {
                *places = vec![place];
            } else if places.iter().all(|known| !known.is_of_whole_color && known.operator != place.operator) {
                places.push(place);
            }
        }
    }

    fn note_screen_division(&mut self, operator: &Token, dividend: &[Lane], divisor: &[Lane]) {
        if Sources::of(dividend).without(Sources::COMPUTED) == Sources::FRAG_COORD
            && let Some(numbers) = divisor.iter().map(|lane| lane.constant()).collect()
        {
            self.found.screen_divisions.push((operator.span.clone(), numbers));
        }
    }

    fn text_of(&self, id: ExpressionId) -> Option<Span> {
        let tokens = self.tree.tokens_of(id);
        let [first, last] = [tokens.first()?, tokens.last()?];
        (first.origin == Origin::InPlace && last.origin == Origin::InPlace).then(|| first.span.to(&last.span))
    }
}

/// `whole` is its value, if it is a whole number.
fn literal(token: &Token, whole: Option<i64>) -> Lane {
    match token.text.as_str() {
        "true" => Lane::ONE,
        "false" => Lane::ZERO,
        text => {
            let number = whole.map(|whole| whole as f64).or_else(|| text.trim_end_matches(['f', 'F']).parse().ok());
            number.map_or(Lane::any(Sources::NONE), Lane::of)
        }
    }
}
