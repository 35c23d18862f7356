import Verified.Checker
import Verified.Reading
/-! Reads the steps. None of this is trusted: a step that is misread is checked all the same. -/

variable {game : Game} (M : Model game) (certificate : Certificate)

/-- What the lines of these names have given for the next step. -/
structure Lists where
  renamings : List Renaming := []
  (only use room : List Nat := [])

structure Pending where
  lists : Lists := {}
  cores : Nat := 0
  /-- The parts of large sets, by the guesses and replies that lead to them. -/
  parts : Std.HashMap (List (Nat × Nat)) (List Nat) := {}

abbrev StepReader := StateT Pending (Except Fault)

def readable {α} (value : Except String α) : StepReader α := value.mapError Fault.unreadable

def readListed (kind : String) (number : Code → Nat) (count : Nat) (word : String) :
    StepReader Nat := do
  let code ← readable (certificate.alphabet.read word)
  if code.length != M.length then throw (.unreadable s!"a code must have {M.length} symbols")
  if number code ≥ count then throw (.doesNotFollow s!"{word} is not a {kind}")
  return number code

def readSecret := readListed M certificate "secret" M.secretNumber M.A.table.size
def readGuess := readListed M certificate "guess" M.guessNumber M.A.guesses

def readCap (word : String) : StepReader Nat :=
  if word == "any" && M.A.spare.isNone then return anyCap
  else readable (readNumber "a cap" 1 10000 word)

def readSet (everything only : List Nat) : List String → StepReader Position
  | [] => throw (.unreadable "a code is missing")
  | witness :: guesses => do
    let witness ← readSecret M certificate witness
    let mut set := everything
    let mut path := []
    for word in guesses do
      let g ← readGuess M certificate word
      let key := M.A.key g witness
      path := (g, key) :: path
      match (← get).parts[path]? with
      | some part => set := part
      | none =>
        let large := !(set.drop 200).isEmpty
        set := set.filter (M.A.key g · == key)
        if large then modify fun pending => { pending with parts := pending.parts.insert path set }
    if !only.isEmpty then
      let only := only.mergeSort
      if only.eraseReps != only then throw (.unreadable "'only' names a secret twice")
      if ¬only.Sublist set then
        throw (.doesNotFollow "'only' names a secret that is not in the set")
      set := only
    if set.length < 2 then throw (.doesNotFollow "the set must have two secrets or more")
    return ⟨set, if game.restriction matches .consistent | .hard then path.map (·.1) else []⟩

def readRenaming (places symbols : String) : StepReader Renaming := do
  let named ← readable (certificate.alphabet.read symbols)
  let ρ : Renaming := ⟨places.toList.map ("0123456789abcdef".toList.idxOf ·), named.toArray⟩
  if ρ.places.length != M.length then throw (.unreadable "there must be a digit for each place")
  if ¬ρ.Permutes M.length then throw (.doesNotFollow "this is not a permutation")
  return ρ

/-- A line that is for the next step gives none. -/
def readStep (everything : List Nat) (words : List String) : StepReader (Option Step) := do
  let lists ← modifyGet fun pending => (pending.lists, { pending with lists := {} })
  let { renamings, only, use, room } := lists
  let set := readSet M certificate everything only
  let keep (lists : Lists) : StepReader (Option Step) := do modify ({ · with lists }); return none
  let positive what word := readable (readNumber what 1 (2 ^ 24) word)
  let name := words.headD ""
  if certificate.format < 3 && ["only", "use", "room", "core", "superset"].contains name then
    throw (.unreadable s!"'{name}' needs format 3")
  if use ++ room != [] && !["symmetry", "only", "use", "room", "core"].contains name then
    throw (.unreadable "'use' and 'room' are for a core")
  if only != [] && ["opening", "therefore"].contains name then
    throw (.unreadable "'only' is for a step that has a set")
  if ["play", "superset", "therefore"].contains name &&
      renamings.any (M.renamesAll none · [] |>.isNone) then
    throw (.doesNotFollow "a symmetry above does not keep the guesses")
  match words with
  | ["symmetry", places, symbols] =>
    keep { lists with renamings := (← readRenaming M certificate places symbols) :: renamings }
  | "only" :: word :: rest =>
    keep { lists with only := (← (word :: rest).mapM (readSecret M certificate)) ++ only }
  | "use" :: word :: rest =>
    keep { lists with use := use ++ (← (word :: rest).mapM (positive "a core")) }
  | "room" :: word :: rest =>
    keep { lists with room := room ++ (← (word :: rest).mapM (positive "a room")) }
  | "core" :: number :: cap :: rest =>
    let next ← modifyGet fun pending =>
      (pending.cores + 1, { pending with cores := pending.cores + 1 })
    if (← positive "a core" number) != next then
      throw (.doesNotFollow s!"the next core must be number {next}")
    let cap ← readable (readNumber "a cap" 1 10000 cap)
    if room != [] && room.length + 1 != cap then
      throw (.unreadable s!"there must be a room for each cap below {cap}")
    return some (.core cap (← set rest) renamings use room)
  | "superset" :: number :: rest =>
    return some (.superset (← positive "a core" number) (← set rest))
  | "therefore" :: _ => return none
  | "play" :: cap :: guess :: rest =>
    return some (.play (← readCap M cap) (← readGuess M certificate guess) (← set rest))
  | "bound" :: cap :: total :: branches :: rest =>
    let total ← if total == "none" then pure infinite else readable (readTotal total)
    let branches ← readable (readNumber "branches" (if M.A.mustHit then 1 else 2) 59049 branches)
    return some (.bound (← readCap M cap) total branches (← set rest) renamings)
  | "image" :: rest =>
    let [ρ] := renamings | throw (.doesNotFollow "one symmetry must come before this step")
    return some (.image (← set rest) ρ)
  | ["opening", guess, "worst", worst, "total", total, "min_total", least] =>
    return some (.opening (← readGuess M certificate guess) (← readable (readDepth worst))
      (← readable (readTotal total)) (← readable (readTotal least)) renamings)
  | _ => throw (.unreadable "this is not a step")

/-- A certificate takes for granted that a secret that is no guess cannot be hit. Here that is a
step. -/
def loneSteps : List Step :=
  if !M.A.mustHit then [] else M.everything.filterMap fun s =>
    if M.A.hitter s < M.A.guesses then none else some (.bound anyCap infinite 1 ⟨[s], []⟩ [])

/-- The steps up to the first that cannot be read, which is kept as a fault. -/
def readLines (lines : List Line) : Array (Nat × Step) := Id.run do
  let everything := M.everything
  let mut steps := (loneSteps M).reverse.map (0, ·) -- the last first
  let mut pending : Pending := {}
  for line in lines do
    match readStep M certificate everything line.words pending with
    | .error fault =>
      steps := (line.number, .fault fault) :: steps
      pending := {} -- If the old state lived on here, every step would have to copy its table.
      break
    | .ok (step, rest) =>
      pending := rest
      if let some step := step then steps := (line.number, step) :: steps
      if line.words.head? == some "therefore" then break
  return steps.reverse.toArray

def readSteps : Steps certificate.game :=
  match certificate.rest with
  | ⟨line, ["spare", word]⟩ :: rest => match readDepth word with
    | .ok spare => ⟨spare, (readLines · certificate rest)⟩
    | .error why => ⟨none, fun _ => #[(line, .fault (.unreadable why))]⟩
  | rest => ⟨none, (readLines · certificate rest)⟩
