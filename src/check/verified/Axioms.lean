import Lean
import Main
/-! Prints the axioms that the theorem rests on, and fails on any but Lean's own three. It also
fails if any definition of the checker would run other code than was proved. -/
open Lean

run_meta do
  let axioms ← collectAxioms ``check_sound
  IO.println s!"check_sound rests on the axioms {axioms.toList}"
  for name in axioms do
    unless [``propext, ``Classical.choice, ``Quot.sound].contains name do
      throwError "{name} is not one of Lean's own axioms"
  let env ← getEnv
  for module in env.header.moduleNames, data in env.header.moduleData do
    if [`Verified, `Main].contains module.getRoot then
      for item in data.constants do
        if item.isUnsafe || item matches .opaqueInfo _ | .axiomInfo _ || isExtern env item.name ||
            (Compiler.getImplementedBy? env item.name).isSome then
          throwError "{item.name} is unsafe, partial, an axiom, or implemented by other code"
