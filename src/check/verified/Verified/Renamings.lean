import Std.Data.HashMap
import Verified.Copies
import Verified.Meaning
/-! Renamings of the symbols and places. One keeps apart the secrets that a guess tells apart, and
bars what it bars, so it copies a set if it takes the guesses to guesses. -/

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

theorem reorder_perm (h : ρ.Permutes length) (size : code.length = length) :
    (ρ.reorder code).Perm code := (h.1.map _).trans (.of_eq (eq_map_range size))

theorem hits_apply (h : ρ.Permutes length) (hg : guess.length = length)
    (hs : secret.length = length) :
    hitCount (ρ.apply guess) (ρ.apply secret) = hitCount guess secret := by
  conv => rhs; rw [← eq_map_range hg, ← eq_map_range hs]
  simp only [hitCount, apply, List.zip_map', List.countP_map, Function.comp_def, symbol_inj h]
  exact h.1.countP_eq _

theorem count_crossed (a) :
    (guess.foldl List.erase secret).count a = secret.count a - guess.count a := by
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

theorem length_apply (h : ρ.Permutes length) : (ρ.apply code).length = length := by
  simpa [apply] using h.1.length_eq

theorem apply_inj (h : ρ.Permutes length) (hg : guess.length = length)
    (hs : secret.length = length) : ρ.apply guess = ρ.apply secret ↔ guess = secret := by
  conv => rhs; rw [← eq_map_range hg, ← eq_map_range hs]
  simp only [apply, List.map_inj_left, symbol_inj h, h.1.mem_iff]

theorem keeps_apply {old : Code} (h : ρ.Permutes length) (ho : old.length = length)
    (hs : secret.length = length) (hg : guess.length = length) :
    Keeps (ρ.apply old) (ρ.apply secret) (ρ.apply guess) ↔ Keeps old secret guess := by
  have count (f : Nat → Nat) a : (ρ.places.map fun p => ρ.symbol (f p)).count (ρ.symbol a) =
      ((List.range length).map f).count a := by
    simp only [List.count_eq_countP, List.countP_map, ← h.1.countP_eq]
    exact List.countP_congr fun p _ => by simp [symbol_inj h]
  conv => rhs; rw [← eq_map_range ho, ← eq_map_range hs, ← eq_map_range hg]
  simp only [apply, keeps_iff, count, symbol_inj h, h.1.mem_iff]

/-- Under `places` a renaming can change a reply, but not whether two replies are equal. -/
theorem alike_apply {rule : Rule} {other : Code} (h : ρ.Permutes length)
    (hg : guess.length = length) (hs : secret.length = length) (ho : other.length = length) :
    rule.reply (ρ.apply guess) (ρ.apply secret) = rule.reply (ρ.apply guess) (ρ.apply other) ↔
      rule.reply guess secret = rule.reply guess other := by
  by_cases marks : rule = .places
  · rw [marks, places_iff hg hs ho, places_iff (length_apply h) (length_apply h) (length_apply h),
      keeps_apply h hg hs ho, keeps_apply h hg ho hs]
  · rw [reply_apply marks h hg hs, reply_apply marks h hg ho]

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

def rename (ρ : Renaming) (g : Nat) : Nat := M.guessNumber (ρ.apply (M.guess g))

/-- The image of the guess is a guess. -/
abbrev Renames (ρ : Renaming) (g : Nat) : Prop :=
  M.rename ρ g < M.A.guesses ∧ M.guess (M.rename ρ g) = ρ.apply (M.guess g)

theorem renames_of_complete (c : M.Complete) {ρ : Renaming} {g} (h : ρ.Permutes M.length)
    (kept : ∀ a ∈ c.symbols, ρ.symbol a ∈ c.symbols) (hg : g < M.A.guesses) : M.Renames ρ g := by
  have perm := Renaming.reorder_perm h (M.guess_ok g hg).2
  refine c.all (ρ.apply (M.guess g)) ?_ fun distinct => ?_
  · rw [← Renaming.length_apply (code := M.guess g) h, Renaming.apply_eq]
    exact mem_allCodes (List.forall_mem_map.2 fun a ha =>
      kept a ((c.only g hg).1 a (perm.mem_iff.1 ha)))
  · rw [Renaming.apply_eq]
    exact (perm.nodup_iff.2 ((c.only g hg).2 distinct)).map _ fun a b ne e =>
      ne ((Renaming.symbol_inj h a b).1 e)

/-- Shows that `ρ` takes to guesses all that `S` could ever allow. -/
def renamesAll (complete : Option M.Complete) (ρ : Renaming) (S : List Nat) :
    Option (PLift (ρ.Permutes M.length ∧ ∀ g, M.A.May [] S g → M.Renames ρ g)) :=
  if permutes : ρ.Permutes M.length then
    if kept : complete.any fun c => c.symbols.all (ρ.symbol · ∈ c.symbols) then
      some ⟨permutes, fun g may => by
        obtain ⟨c, _, kept⟩ := (Option.any_eq_true ..).1 kept
        exact M.renames_of_complete c permutes (by simpa using kept) may.1⟩
    else if tested : ∀ g ∈ List.range M.A.guesses, M.A.May [] S g → M.Renames ρ g then
      some ⟨permutes, fun g may => tested g (List.mem_range.2 may.1) may⟩
    else none
  else none

/-- The secret `s` is the image of the secret `t`. -/
abbrev Images (ρ : Renaming) (t s : Nat) : Prop :=
  s < M.A.table.size ∧ t < M.A.table.size ∧ ρ.apply (M.secret t) = M.secret s

theorem mirrors_of_renames {ρ : Renaming} {φ : Nat → Nat} {T g} (h : ρ.Permutes M.length)
    (images : ∀ s ∈ T, M.Images ρ (φ s) s) (hg : g < M.A.guesses) (renames : M.Renames ρ g) :
    M.A.Mirrors φ T g (M.rename ρ g) := by
  have ⟨lt, e⟩ := renames
  have size := (M.guess_ok g hg).2
  refine ⟨lt, fun p s hs same => ?_, fun s hs => ?_, fun s hs t ht => ?_⟩ <;>
    have ⟨hs, hφ, image⟩ := images s hs
  · have ⟨count, listed⟩ := M.possible p
    exact M.secret_inj hs (count ▸ lt) (by rw [← image, ← listed _ lt, e, same, listed g hg])
  · rw [M.key_zero _ lt s hs, M.key_zero g hg _ hφ, e, ← image,
      Renaming.apply_inj h size (M.secret_ok _ hφ).2.1]
  · have ⟨ht, hφ', image'⟩ := images t ht
    rw [M.key_iff lt hs ht, M.key_iff hg hφ hφ', e, ← image, ← image',
      Renaming.alike_apply h size (M.secret_ok _ hφ).2.1 (M.secret_ok _ hφ').2.1]

theorem takes_of_renames {ρ : Renaming} {S s t g} (h : ρ.Permutes M.length)
    (renames : ∀ g, M.A.May [] S g → M.Renames ρ g) (images : M.Images ρ t s)
    (may : M.A.May [] S g) : M.A.Takes (M.rename ρ) S (M.A.clues g (M.A.key g t))
      (M.A.clues (M.rename ρ g) (M.A.key (M.rename ρ g) s)) := by
  intro later may'
  have ⟨hs, ht, image⟩ := images
  have old := (M.guess_ok g may.1).2
  have new := (M.guess_ok later may'.1).2
  have secret := (M.secret_ok t ht).2.1
  rw [M.obeys_iff may.1 ht may'.1, M.obeys_iff (renames g may).1 hs (renames later may').1,
    (renames g may).2, (renames later may').2, ← image]
  simp only [Game.Permits, Renaming.alike_apply h old new secret,
    Renaming.keeps_apply h old secret new, imp_self]

/-- What the guesses `asked` demand of later ones, if the secret is `s`. -/
def cluesAfter (asked : List Nat) (s : Nat) : List Clue :=
  asked.flatMap fun g => M.A.clues g (M.A.key g s)

/-- A set, and under a restriction the guesses that led to it. -/
structure _root_.Position where
  members : List Nat
  asked : List Nat := []

def clues (P : Position) : List Clue := M.cluesAfter P.asked (P.members.headD 0)

abbrev Copy (P Q : Position) := M.A.Copy (M.clues P) P.members (M.clues Q) Q.members

def image (ρ : Renaming) (P : Position) : Position :=
  ⟨(P.members.map fun s => M.secretNumber (ρ.apply (M.secret s))).mergeSort,
    P.asked.map (M.rename ρ)⟩

/-- Shows that `ρ` takes `P` to `Q`, and every guess to one that does as well there. -/
def copy (complete : Option M.Complete) (ρ : Renaming) (P Q : Position) : Option (M.Copy P Q) := do
  let ⟨permutes, renames⟩ ← M.renamesAll complete ρ P.members
  let back := ρ.inverse
  let sources : Std.HashMap Nat Nat :=
    .ofList (Q.members.map fun s => (s, M.secretNumber (back.apply (M.secret s))))
  let φ s := sources.getD s 0
  let t := Q.members.headD 0
  if h : (Q.members.map φ).mergeSort = P.members ∧
      (∀ s ∈ Q.members, M.A.weight (φ s) = M.A.weight s) ∧ ∀ s ∈ Q.members, M.Images ρ (φ s) s then
  if clues : t ∈ Q.members ∧ (∀ g ∈ P.asked, M.A.May [] P.members g) ∧
      M.cluesAfter P.asked (φ t) ⊆ M.clues P ∧
      M.clues Q ⊆ M.cluesAfter (P.asked.map (M.rename ρ)) t then
    have later g may s hs := M.takes_of_renames (g := g) permutes renames (h.2.2 s hs) may
    some {
      φ, ψ := M.rename ρ, perm := h.1 ▸ List.mergeSort_perm .., weight := h.2.1, later
      mirrors := fun g may => M.mirrors_of_renames permutes h.2.2 may.1 (renames g may)
      takes := fun g may obeys clue member => by
        have ⟨ht, listed, before, after⟩ := clues
        obtain ⟨_, renamed, member⟩ := List.mem_flatMap.1 (after member)
        obtain ⟨old, asked, rfl⟩ := List.mem_map.1 renamed
        exact later old (listed old asked) t ht g may
          (fun c hc => obeys c (before (List.mem_flatMap.2 ⟨old, asked, hc⟩))) clue member }
  else none else none

end Model
