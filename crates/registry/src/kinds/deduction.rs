//! Registers a [`Deduction`].

use outwit_core::{Cx, Deduction, Inquiry, Say, Stop, Strategy, heeding};
use outwit_engine::{Datum, DeductionEngine, Methods};

use super::{GenericEngine, Kind};
use crate::erased::{AnyPuzzle, ErasedEngine};
use crate::rule::no_move;
use crate::{Params, Spec};

/// The kind's name.
pub const NAME: &str = "deduction";

/// What a deduction has beyond a `Puzzle`.
pub struct Erased {
    /// The view that an answer in the rules' own notation gives.
    pub parse_answer: fn(&AnyPuzzle, &str) -> Option<Datum>,
}

fn kind<D: Deduction>() -> Kind {
    let engine: GenericEngine = |entry, methods| match methods {
        Methods::Exhaustive => super::hidden::engine(entry, methods),
        _ => ErasedEngine::boxed(DeductionEngine::<D>::default()),
    };
    let erased = Erased {
        parse_answer: |rules, text| {
            Some(Datum::new(Some(rules.typed::<Inquiry<D>>().parse_answer(text)?)))
        },
    };
    Kind::new(NAME, engine, erased)
}

impl<D: Deduction, T: Params + Default> Spec<Inquiry<D>, T> {
    /// A secret to be found by asking.
    pub fn deduction(name: &'static str, build: fn(&T) -> Result<D, Stop>) -> Self {
        let build = move |params: &T, _| Inquiry::new(build(params)?);
        Self::new(name, kind::<D>(), T::default, build).unit("question", "questions")
    }

    /// Adds a strategy that looks only at which secrets are still possible. It is not asked once
    /// their verdict can be named. `None` gives up.
    #[expect(clippy::type_complexity, reason = "an author reads the signature best in full")]
    pub fn rule(
        self,
        name: &'static str,
        about: &'static str,
        choose: fn(&D, &[D::Secret]) -> Option<D::Question>,
    ) -> Self {
        self.strategy(name, about, move |_| Ok(ByWhatIsPossible(choose)))
    }
}

type Choose<D> = fn(&D, &[<D as Deduction>::Secret]) -> Option<<D as Deduction>::Question>;

struct ByWhatIsPossible<D: Deduction>(Choose<D>);

impl<D: Deduction> Strategy<Inquiry<D>> for ByWhatIsPossible<D> {
    /// The secrets that were possible, and the question that was asked of them.
    type Memory = Option<(Vec<D::Secret>, D::Question)>;

    fn begin(&self, _: &Cx<Inquiry<D>>) -> Self::Memory {
        None
    }

    fn choose(
        &self,
        cx: &Cx<Inquiry<D>>,
        memory: &mut Self::Memory,
        answer: &Option<D::Answer>,
    ) -> Result<Say<D::Question, D::Secret>, Stop> {
        let rules = cx.rules.deduction();
        let possible: Vec<_> = match memory.take().zip(answer.as_ref()) {
            None => heeding(rules.secrets()).collect(),
            Some(((mut possible, asked), answer)) => {
                let is_over = |secret: &_| rules.winning_question(secret).as_ref() == Some(&asked);
                possible.retain(|it| rules.answer(it, &asked) == *answer && !is_over(it));
                possible
            }
        };
        let first =
            possible.first().ok_or_else(|| Stop::gave_up("no secret gives these answers"))?;
        if possible.iter().all(|secret| rules.verdict(secret) == rules.verdict(first))
            && let Some(naming) = cx.rules.naming(first)
        {
            return Ok(naming);
        }
        let question = (self.0)(rules, &possible).ok_or_else(no_move)?;
        *memory = Some((possible, question.clone()));
        Ok(Say::Question(question))
    }
}
