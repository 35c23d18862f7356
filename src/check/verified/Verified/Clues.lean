import Verified.Rules
/-! What a restriction demands of later guesses, as a list of clues that depends only on a guess
and its reply. Fewer clues allow more guesses, which is how two histories are compared. -/

inductive Clue
  | place (place symbol : Nat)
  | copies (symbol count : Nat)
  | answer (rule : Rule) (old : Code) (reply : Reply)
  deriving DecidableEq

def Clue.holds (guess : Code) : Clue → Bool
  | .place i symbol => guess.getD i 0 == symbol
  | .copies symbol count => count ≤ guess.count symbol
  | .answer rule old reply => rule.reply old guess = reply

/-- How many places hold this symbol and are not black. -/
def marked (symbolAt : Nat → Nat) (shown : List (Nat × Mark)) (symbol : Nat) : Nat :=
  shown.countP fun (i, mark) => symbolAt i = symbol ∧ mark ≠ .black

def hardClues (old : Code) (marks : List Mark) : List Clue :=
  let places := List.range old.length
  let shown := places.zip marks
  (places.filter fun i => (i, Mark.green) ∈ shown).map (fun i => .place i (old.getD i 0)) ++
    old.flatMap fun a => (List.range (marked (old.getD · 0) shown a)).map (.copies a <| · + 1)

def Game.clues (game : Game) (old : Code) (reply : Reply) : List Clue :=
  match game.restriction, reply with
  | .consistent, _ => [.answer game.rule old reply]
  | .hard, .places marks => hardClues old marks
  | _, _ => []

/-- Hard mode allows `guess` after `old`. -/
def Keeps (old secret guess : Code) : Prop := ∀ t ∈ old.zip (secret.zip guess),
  (t.1 = t.2.1 → t.2.2 = t.2.1) ∧ min (old.count t.1) (secret.count t.1) ≤ guess.count t.1

/-- The part of `Game.allows` that is about one earlier guess. -/
def Game.Permits (game : Game) (old secret guess : Code) : Prop :=
  (game.restriction = .consistent → game.rule.reply old guess = game.rule.reply old secret) ∧
  (game.restriction = .hard → Keeps old secret guess)

theorem Game.allows_iff {game : Game} {secret left asked guess} :
    game.allows secret left asked guess ↔ guess ∈ game.guesses ∧
      (game.restriction = .possible → guess ∈ left) ∧
      ∀ old ∈ asked, game.Permits old secret guess := by
  unfold allows Permits Keeps
  cases game.restriction <;> simp [-Prod.forall, Decidable.imp_iff_not_or]

theorem eq_map_range {code : Code} {length} (h : code.length = length) :
    (List.range length).map (code.getD · 0) = code :=
  List.ext_getElem (by simp [h]) fun i _ h => by simp [h]

/-! From here on a code is `I.map f`: its places, and the symbol at each. -/
section Marks
variable {I spare spare' : List Nat} {o x y : Nat → Nat} {a i : Nat}

theorem keeps_iff : Keeps (I.map o) (I.map x) (I.map y) ↔ ∀ i ∈ I, (o i = x i → y i = x i) ∧
    min ((I.map o).count (o i)) ((I.map x).count (o i)) ≤ (I.map y).count (o i) := by
  simp only [Keeps, List.zip_map', List.forall_mem_map]

def hitsOf (I : List Nat) (o x : Nat → Nat) (a : Nat) := I.countP fun i => o i = x i ∧ o i = a
def missesOf (I : List Nat) (o x : Nat → Nat) (a : Nat) := I.countP fun i => o i ≠ x i ∧ o i = a
def spareOf (I : List Nat) (o x : Nat → Nat) := (I.filter fun i => o i ≠ x i).map x

theorem reply_places : Rule.places.reply (I.map o) (I.map x) =
    .places (marks (I.map fun i => (o i, x i)) (spareOf I o x)) := by
  simp [Rule.reply, List.zip_map', List.filter_map, spareOf, Function.comp_def]

theorem min_count : min ((I.map o).count a) ((I.map x).count a) =
    hitsOf I o x a + min (missesOf I o x a) ((spareOf I o x).count a) := by
  suffices (I.map o).count a = hitsOf I o x a + missesOf I o x a ∧
    (I.map x).count a = hitsOf I o x a + (spareOf I o x).count a by omega
  unfold hitsOf missesOf spareOf
  induction I <;> grind

theorem green_iff : (i, Mark.green) ∈ I.zip (marks (I.map fun i => (o i, x i)) spare) ↔
    i ∈ I ∧ o i = x i := by
  induction I generalizing spare with
  | nil => simp
  | cons j I ih => simp only [List.map_cons, marks]; (repeat' split) <;> simp [ih] <;> grind

theorem marked_eq : marked o (I.zip (marks (I.map fun i => (o i, x i)) spare)) a =
    hitsOf I o x a + min (missesOf I o x a) (spare.count a) := by
  unfold marked hitsOf missesOf
  induction I generalizing spare with
  | nil => simp
  | cons j I ih =>
    have := List.count_pos_iff (a := o j) (l := spare)
    simp only [List.map_cons, marks]
    (repeat' split) <;> simp only [List.zip_cons_cons, List.countP_cons, ih, List.count_erase] <;>
      grind

theorem marks_congr (hits : ∀ i ∈ I, o i = x i ↔ o i = y i)
    (blows : ∀ a,
      min (missesOf I o x a) (spare.count a) = min (missesOf I o x a) (spare'.count a)) :
    marks (I.map fun i => (o i, x i)) spare = marks (I.map fun i => (o i, y i)) spare' := by
  induction I generalizing spare spare' with
  | nil => rfl
  | cons j I ih =>
    have ⟨first, rest⟩ := List.forall_mem_cons.1 hits
    have step a : missesOf (j :: I) o x a = missesOf I o x a +
        if o j ≠ x j ∧ o j = a then 1 else 0 := by simp [missesOf, List.countP_cons]
    simp only [step] at blows
    simp only [List.map_cons, marks, ← first]
    split
    next => exact congrArg _ (ih rest fun a => by have := blows a; omega)
    next miss =>
    have both : o j ∈ spare' ↔ o j ∈ spare := by
      have := blows (o j)
      rw [if_pos ⟨miss, rfl⟩] at this
      simp only [← List.count_pos_iff]; omega
    simp only [both]
    split
    · exact congrArg _ (ih rest fun a => by have := blows a; simp only [List.count_erase]; grind)
    · exact congrArg _ (ih rest fun a => by have := blows a; omega)

theorem reply_of_keeps (there : Keeps (I.map o) (I.map x) (I.map y))
    (back : Keeps (I.map o) (I.map y) (I.map x)) :
    Rule.places.reply (I.map o) (I.map x) = Rule.places.reply (I.map o) (I.map y) := by
  rw [keeps_iff] at there back
  have hits : ∀ i ∈ I, o i = x i ↔ o i = y i := fun i hi => by
    have := (there i hi).1; have := (back i hi).1; omega
  rw [reply_places, reply_places, marks_congr hits fun a => ?_]
  have : hitsOf I o x a = hitsOf I o y a := List.countP_congr fun i hi => by simp [hits i hi]
  have : missesOf I o x a = missesOf I o y a := List.countP_congr fun i hi => by simp [hits i hi]
  have := @min_count I o x a
  have := @min_count I o y a
  by_cases h : a ∈ I.map o
  · obtain ⟨i, hi, rfl⟩ := List.mem_map.1 h
    have := (there i hi).2; have := (back i hi).2; omega
  · have := List.count_eq_zero.2 h; omega

end Marks

variable {old secret guess : Code} {length : Nat}

theorem hardClues_iff {shown} (ho : old.length = length) (hs : secret.length = length)
    (hg : guess.length = length) (e : Rule.places.reply old secret = .places shown) :
    (∀ clue ∈ hardClues old shown, clue.holds guess) ↔ Keeps old secret guess := by
  have keeps := @keeps_iff (List.range length) (old.getD · 0) (secret.getD · 0) (guess.getD · 0)
  have reply := @reply_places (List.range length) (old.getD · 0) (secret.getD · 0)
  have counts a := @min_count (List.range length) (old.getD · 0) (secret.getD · 0) a
  have each {P : Nat → Prop} : (∀ a ∈ old, P a) ↔ ∀ i ∈ List.range length, P (old.getD i 0) := by
    conv => lhs; rw [← eq_map_range ho, List.forall_mem_map]
  have upTo (n m : Nat) : (∀ k ∈ List.range n, k + 1 ≤ m) ↔ n ≤ m :=
    ⟨fun h => by have := h (n - 1); grind, by grind⟩
  simp only [eq_map_range ho, eq_map_range hs, eq_map_range hg] at keeps reply counts
  obtain rfl := Reply.places.inj (e.symm.trans reply)
  simp only [keeps, hardClues, ho, List.forall_mem_append, List.forall_mem_flatMap,
    List.forall_mem_map, List.forall_mem_filter, green_iff, marked_eq, ← counts, Clue.holds,
    decide_eq_true_eq, upTo, each, beq_iff_eq]
  grind

/-- Marks tell just what hard mode keeps: the hits, and how many copies of each symbol match. -/
theorem places_iff (ho : old.length = length) (hs : secret.length = length)
    (hg : guess.length = length) : Rule.places.reply old secret = Rule.places.reply old guess ↔
      Keeps old secret guess ∧ Keeps old guess secret := by
  have keeps {x y : Code} (hx : x.length = length) (hy : y.length = length)
      (e : Rule.places.reply old x = Rule.places.reply old y) : Keeps old x y := by
    refine (hardClues_iff ho hx hy e).1 ((hardClues_iff ho hy hy rfl).2 ?_)
    rw [← eq_map_range ho, ← eq_map_range hy, keeps_iff]
    exact fun _ _ => ⟨fun _ => rfl, Nat.min_le_right ..⟩
  refine ⟨fun e => ⟨keeps hs hg e, keeps hg hs e.symm⟩, ?_⟩
  rw [← eq_map_range ho, ← eq_map_range hs, ← eq_map_range hg]
  exact fun h => reply_of_keeps h.1 h.2

theorem Game.clues_iff {game : Game} (marked : game.restriction = .hard → game.rule = .places)
    (ho : old.length = length) (hs : secret.length = length) (hg : guess.length = length) :
    (∀ clue ∈ game.clues old (game.rule.reply old secret), clue.holds guess) ↔
      game.Permits old secret guess := by
  unfold clues Permits
  cases h : game.restriction with
  | hard => rw [marked h]; exact (hardClues_iff ho hs hg rfl).trans (by simp)
  | _ => simp [Clue.holds]
