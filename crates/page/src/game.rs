//! A game as the page's script is told it. All comes from [`Standing`], which withholds what the
//! player may not see.

use itertools::Itertools;
use outwit_query::{Hint, Lobby, Playback, Standing, Step, abridged, capitalised, outcome_name};
use outwit_registry::{Puzzle, Scene};
use serde_json::{Value, json};

use crate::answer::figure;
use crate::svg::colour_name;

const MOST_OPTIONS: usize = 120;
const MOST_SEEN: usize = 20;
const HINTS: usize = 5;

pub(crate) fn html(scene: &Scene) -> String {
    figure(scene).into_string()
}

/// The picture with the opponent's last move marked, if that move has a frame of its own.
fn with_last_move(scene: Scene, steps: &[Step]) -> Scene {
    let frames = steps.iter().rev().flat_map(|step| step.frames.iter().rev());
    let reply = steps.last().map(|step| &step.reply).filter(|reply| !reply.is_empty());
    match reply.zip(frames.take(2).collect_tuple()) {
        Some((reply, (after, before))) if after.title.ends_with(reply) => {
            scene.changed_since(before)
        }
        _ => scene,
    }
}

/// What the person is called, with the colour of the pieces that a move of theirs would place.
fn seat(standing: &Standing, scene: Option<&Scene>) -> Option<String> {
    let name = Some(standing.seat()).filter(|seat| seat != "the player")?;
    let colour = || {
        let after = standing.preview(standing.options(1).first()?).ok()??.changed_since(scene?);
        let placed = after.cells.iter().filter(|cell| cell.last).filter_map(|cell| cell.side);
        placed.dedup().exactly_one().ok().map(colour_name)
    };
    Some(colour().map_or_else(|| name.clone(), |colour| format!("{name}, in {colour}")))
}

pub(crate) fn game(standing: &Standing) -> Value {
    let (instance, steps) = (&standing.game().instance, standing.steps());
    let (sides, hides) = (instance.sides(), !instance.shows_all());
    let playback = Lobby::of(&instance.entry).playback;
    let (text, scene) = standing.sight();
    let seat = seat(standing, scene.as_ref());
    let scene = scene.map(|scene| if hides { scene } else { with_last_move(scene, &steps) });
    let words = |step: &Step| capitalised(&step.choices(sides));
    let pictured = |step: &Step| {
        step.frames.iter().map(|it| json!({"figure": html(it), "words": words(step)})).collect_vec()
    };
    // What has happened since the person's last move. What a hidden game showed stays in view.
    let latest = steps.iter().rposition(|step| !step.mv.is_empty()).unwrap_or(steps.len());
    let (frames, seen) = match standing.is_open() {
        true => (&steps[latest..], &[][..]),
        false => (&[][..], &steps[steps.len().saturating_sub(MOST_SEEN)..]),
    };
    let log = steps.iter().filter(|step| step.round > 0 || hides && !words(step).is_empty());
    let options = standing.options(MOST_OPTIONS + 1);
    json!({
        "moves": standing.game().choices,
        "replies": standing.game().record,
        "uses_seed": standing.uses_seed(),
        "start": standing.shown_start().map(|start| instance.rules.show_state(&start)),
        "is_alone": playback == Playback::Result,
        "has_opponent": standing.has_opponent(),
        "has_preview": playback == Playback::Preview,
        "has_dice": playback == Playback::Narrated,
        "hides": hides,
        "text": abridged(&text),
        "prompt": scene.as_ref().map(|scene| &scene.prompt),
        "figure": scene.as_ref().map(html),
        "frames": frames.iter().flat_map(pictured).collect_vec(),
        "seen": seen.iter().rev().flat_map(pictured).collect_vec(),
        "targets": standing.targets(),
        "may_pick_nothing": standing.may_pick_nothing(),
        "options": options[..options.len().min(MOST_OPTIONS)],
        "options_complete": options.len() <= MOST_OPTIONS,
        "status": standing.sentence(),
        "outcome": standing.outcome().map(outcome_name),
        "seat": seat,
        "caveat": standing.caveat(),
        "log": log.map(|step| [step.title.clone(), words(step)]).collect_vec(),
        "scenario": standing.is_open().then(|| standing.scenario()),
    })
}

pub(crate) fn hint(standing: &Standing, hint: &Hint) -> Value {
    let marked = hint.rows().next().and_then(|(best, _)| standing.cells_of(best));
    json!({
        "hints": hint.rows().take(HINTS).collect_vec(),
        "cells": marked.unwrap_or_default(),
        "caveat": hint.caveat(),
    })
}
