import Std.Data.HashMap
import Verified.Meaning
import Verified.Copies
/-! Renamings of the symbols and places. Where the guesses are all the codes of some symbols and the
replies are counts, a theorem shows that a renaming copies a set. Elsewhere every guess is tested. -/

structure Renaming where
  places : List Nat
  symbols : Array Nat

namespace Renaming
variable (ρ : Renaming)

def symbol (a : Nat) : Nat := ρ.symbols.getD a a
def reorder (code : Code) : Code := ρ.places.map (code.getD · 0)
def apply (code : Code) : Code := ρ.places.map fun p => ρ.symbol (code.getD p 0)

/-- Right for a permutation, which whoever uses it tests. -/
def inverse : Renaming where
  places := (List.range ρ.places.length).map (ρ.places.idxOf ·)
  symbols := (Array.range ρ.symbols.size).map (ρ.symbols.idxOf ·)

def Permutes (length : Nat) : Prop :=
  ρ.places.Perm (List.range length) ∧ ρ.symbols.toList.Perm (List.range ρ.symbols.size)
instance {length} : Decidable (ρ.Permutes length) := by unfold Permutes; infer_instance

variable {ρ} {length : Nat} {guess secret code : Code}

theorem apply_eq : ρ.apply code = (ρ.reorder code).map ρ.symbol := by simp [apply, reorder]

theorem symbol_inj (h : ρ.Permutes length) (a b) : ρ.symbol a = ρ.symbol b ↔ a = b := by
  have nodup := List.pairwise_iff_getElem.1 (h.2.nodup_iff.2 List.nodup_range)
  have small (a) (ha : a < ρ.symbols.size) : ρ.symbols[a] < ρ.symbols.size :=
    List.mem_range.1 (h.2.mem_iff.1 (by simp))
  simp only [Array.length_toList, Array.getElem_toList] at nodup
  refine ⟨fun e => ?_, congrArg _⟩
  simp only [symbol, Array.getD, Array.getInternal_eq_getElem] at e
  split at e <;> split at e
  next ha hb => have := nodup a b ha hb; have := nodup b a hb ha; omega
  next ha _ => have := small a ha; omega
  next _ hb => have := small b hb; omega
  next => exact e

theorem eq_map_range (h : code.length = length) : (List.range length).map (code.getD · 0) = code :=
  List.ext_getElem (by simp [h]) fun i _ h => by simp [h]

theorem reorder_perm (h : ρ.Permutes length) (size : code.length = length) :
    (ρ.reorder code).Perm code := (h.1.map _).trans (.of_eq (eq_map_range size))

theorem hits_apply (h : ρ.Permutes length) (hg : guess.length = length) (hs : secret.length = length) :
    hitCount (ρ.apply guess) (ρ.apply secret) = hitCount guess secret := by
  conv => rhs; rw [← eq_map_range hg, ← eq_map_range hs]
  simp only [hitCount, apply, List.zip_map', List.countP_map, Function.comp_def, symbol_inj h]
  exact h.1.countP_eq _

theorem count_crossed (a) : (guess.foldl List.erase secret).count a = secret.count a - guess.count a := by
  induction guess generalizing secret with
  | nil => simp
  | cons b guess ih => simp only [List.foldl_cons, ih, List.count_erase, List.count_cons]; omega

theorem crossed_map {f : Nat → Nat} (inj : ∀ a b, f a = f b ↔ a = b) :
    (guess.map f).foldl List.erase (secret.map f) = (guess.foldl List.erase secret).map f := by
  induction guess generalizing secret with
  | nil => rfl
  | cons b guess ih =>
    have : (secret.map f).erase (f b) = (secret.erase b).map f := by
      induction secret with
      | nil => rfl
      | cons a secret ih => by_cases e : a = b <;> simp [inj, e, ih]
    simp [this, ih]

theorem reply_apply {rule : Rule} (counted : rule ≠ .places) (h : ρ.Permutes length)
    (hg : guess.length = length) (hs : secret.length = length) :
    rule.reply (ρ.apply guess) (ρ.apply secret) = rule.reply guess secret := by
  have crossed : ((ρ.reorder guess).foldl List.erase (ρ.reorder secret)).Perm
      (guess.foldl List.erase secret) := List.perm_iff_count.2 fun a => by
    rw [count_crossed, count_crossed, (reorder_perm h hg).count_eq, (reorder_perm h hs).count_eq]
  have : crossedOff (ρ.apply guess) (ρ.apply secret) = crossedOff guess secret := by
    simp only [crossedOff, apply_eq, crossed_map (symbol_inj h), List.length_map, crossed.length_eq,
      (reorder_perm h hs).length_eq]
  cases rule <;> simp_all [Rule.reply, hits_apply h hg hs]

end Renaming

def allCodes (symbols : List Nat) : Nat → List Code
  | 0 => [[]]
  | n + 1 => (allCodes symbols n).flatMap fun code => symbols.map (· :: code)

theorem mem_allCodes {symbols} {code : Code} (h : ∀ a ∈ code, a ∈ symbols) :
    code ∈ allCodes symbols code.length := by
  induction code with
  | nil => simp [allCodes]
  | cons a code ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.1 h
    exact List.mem_flatMap.2 ⟨code, ih rest, List.mem_map_of_mem (f := (· :: code)) first⟩

/-- Whether `g` has one value wherever `f` has. The values of `f` are at most `most`. -/
def determines (f g : Nat → Nat) (most : Nat) (T : List Nat) : Bool :=
  let values := T.foldl (fun values s => values.setIfInBounds (f s) (g s)) (Array.replicate (most + 1) 0)
  T.all fun s => values.getD (f s) 0 == g s

theorem determines_spec {f g most T} (h : determines f g most T) {s t} (hs : s ∈ T) (ht : t ∈ T)
    (e : f s = f t) : g s = g t := by
  simp only [determines, List.all_eq_true, beq_iff_eq] at h
  rw [← h s hs, e, h t ht]

namespace Model
open Arena
variable {game : Game} (M : Model game)

/-- The guesses are all the codes of some symbols, or all those without a repeat. -/
structure Complete where
  symbols : List Nat
  distinct : Bool
  only : ∀ g < M.A.guesses, (∀ a ∈ M.guess g, a ∈ symbols) ∧ (distinct → (M.guess g).Nodup)
  all : ∀ code ∈ allCodes symbols M.length, (distinct → code.Nodup) →
    M.guessNumber code < M.A.guesses ∧ M.guess (M.guessNumber code) = code

def complete : Option M.Complete :=
  let symbols := game.guesses.flatten.eraseDups
  let distinct := game.guesses.all (·.Nodup)
  if symbols.length ^ M.length > 100 * M.A.guesses then none
  else if only : _ then if all : _ then some ⟨symbols, distinct, only, all⟩ else none else none

def mirrorsByTable (φ : Nat → Nat) (T : List Nat) (g g' : Nat) : Bool :=
  g' < M.A.guesses && T.all (fun s => (M.A.onlyPossible → φ s = g → s = g') ∧
      (M.A.key g' s = 0 ↔ M.A.key g (φ s) = 0)) &&
    determines (M.A.key g') (fun s => M.A.key g (φ s)) M.A.replies T &&
    determines (fun s => M.A.key g (φ s)) (M.A.key g') M.A.replies T

theorem mirrorsByTable_spec {φ T g g'} (h : M.mirrorsByTable φ T g g') : M.A.Mirrors φ T g g' := by
  simp only [mirrorsByTable, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at h
  have ⟨⟨⟨guess, each⟩, there⟩, back⟩ := h
  exact ⟨guess, fun p s hs => (each s hs).1 p, fun s hs => (each s hs).2,
    fun s hs t ht => ⟨determines_spec there hs ht, determines_spec back hs ht⟩⟩

theorem mirrors_of_complete (c : M.Complete) {ρ : Renaming} {φ : Nat → Nat} {T g}
    (counted : game.rule ≠ .places) (listed : ¬M.A.onlyPossible) (h : ρ.Permutes M.length)
    (kept : ∀ a ∈ c.symbols, ρ.symbol a ∈ c.symbols)
    (images : ∀ s ∈ T, s < M.A.table.size ∧ φ s < M.A.table.size ∧ ρ.apply (M.secret (φ s)) = M.secret s)
    (hg : g < M.A.guesses) : M.A.Mirrors φ T g (M.guessNumber (ρ.apply (M.guess g))) := by
  have size := (M.guess_ok g hg).2
  have perm := Renaming.reorder_perm h size
  have ⟨lt, e⟩ := c.all (ρ.apply (M.guess g))
    (by
      rw [← show (ρ.apply (M.guess g)).length = M.length by simpa [Renaming.apply] using h.1.length_eq]
      rw [Renaming.apply_eq]
      exact mem_allCodes (List.forall_mem_map.2 fun a ha => kept a ((c.only g hg).1 a (perm.mem_iff.1 ha))))
    fun distinct => by
      rw [Renaming.apply_eq]
      exact (perm.nodup_iff.2 ((c.only g hg).2 distinct)).map _ fun a b ne e =>
        ne ((Renaming.symbol_inj h a b).1 e)
  have same : ∀ s ∈ T, M.A.key (M.guessNumber (ρ.apply (M.guess g))) s = M.A.key g (φ s) := by
    intro s hs
    have ⟨hs, hφ, image⟩ := images s hs
    rw [M.key_eq _ lt s hs, M.key_eq g hg _ hφ, e, ← image,
      Renaming.reply_apply counted h size (M.secret_ok _ hφ).2.1]
  exact ⟨lt, fun p => absurd p listed, fun s hs => by rw [same s hs],
    fun s hs t ht => by rw [same s hs, same t ht]⟩

def image (ρ : Renaming) (S : List Nat) : List Nat :=
  (S.map fun s => M.secretNumber (ρ.apply (M.secret s))).mergeSort

/-- Shows that `ρ` takes `S` to `T`, and every guess to one that does as well there. -/
def copy (complete : Option M.Complete) (ρ : Renaming) (S T : List Nat) : Option (M.A.Copy S T) :=
  let back := ρ.inverse
  let sources : Std.HashMap Nat Nat := .ofList (T.map fun s => (s, M.secretNumber (back.apply (M.secret s))))
  let φ s := sources.getD s 0
  let ψ g := M.guessNumber (ρ.apply (M.guess g))
  if h : (T.map φ).mergeSort = S ∧ ∀ s ∈ T, M.A.weight (φ s) = M.A.weight s then
    have perm : S.Perm (T.map φ) := h.1 ▸ List.mergeSort_perm ..
    if proved : game.rule ≠ .places ∧ ¬M.A.onlyPossible ∧ ρ.Permutes M.length ∧
        complete.any (fun c => c.symbols.all (ρ.symbol · ∈ c.symbols)) ∧ ∀ s ∈ T,
        s < M.A.table.size ∧ φ s < M.A.table.size ∧ ρ.apply (M.secret (φ s)) = M.secret s then
      some ⟨φ, ψ, perm, h.2, fun g may => by
        have ⟨counted, listed, permutes, kept, images⟩ := proved
        obtain ⟨c, _, kept⟩ := (Option.any_eq_true ..).1 kept
        exact M.mirrors_of_complete c counted listed permutes (by simpa using kept) images may.1⟩
    else if tested : ∀ g ∈ List.range M.A.guesses, M.A.May S g → M.mirrorsByTable φ T g (ψ g) then
      some ⟨φ, ψ, perm, h.2, fun g may => M.mirrorsByTable_spec (tested g (List.mem_range.2 may.1) may)⟩
    else none
  else none

end Model
