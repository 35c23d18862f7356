import Verified.Reading
/-! Says what was proved, in the words of `hitblow-check`. This is trusted. -/

def escape (c : Char) : String := "\\u{" ++ String.ofList (Nat.toDigits 16 c.toNat) ++ "}"

def Char.among (c : Char) (ranges : List (Nat × Nat)) : Bool :=
  ranges.any fun (first, last) => first ≤ c.toNat && c.toNat ≤ last

/-- Controls, spaces, and whatever else is not drawn. -/
def invisible := [(0x7f, 0xa0), (0xad, 0xad), (0x61c, 0x61c), (0x115f, 0x1160), (0x1680, 0x1680),
  (0x17b4, 0x17b5), (0x180b, 0x180f), (0x2000, 0x200f), (0x2028, 0x202f), (0x205f, 0x206f),
  (0x2800, 0x2800), (0x3000, 0x3000), (0x3164, 0x3164), (0xe000, 0xf8ff), (0xfe00, 0xfe0f),
  (0xfeff, 0xfeff), (0xffa0, 0xffa0), (0xfff0, 0xffff), (0x1bca0, 0x1bca3), (0x1d173, 0x1d17a),
  (0xe0000, 0x10ffff)]

/-- What changes the character before it: accents, and the parts of an emoji. -/
def modifying := [(0x300, 0x36f), (0x200d, 0x200d), (0xfe0f, 0xfe0f), (0x1f3fb, 0x1f3ff)]

/-- A symbol's name, with an escape for whatever a reader could miss or, between hyphens, misread.
Also says whether it is drawn as one character. -/
def showName (betweenHyphens : Bool) : List Char → (last : Option Char := none) → String × Bool
  | [], _ => ("", true)
  | c :: rest, last =>
    let joiner := '\u200d'
    let modifies := last.any (·.toNat ≥ 0x80) && c.among modifying && (c != joiner || rest != [])
    let escaped := !modifies && c.among (invisible ++ modifying) ||
      betweenHyphens && (c == '-' || c == '\\')
    let (text, single) := showName betweenHyphens rest c
    ((if escaped then escape c else c.toString) ++ text,
      single && !escaped && (modifies || last.all (· == joiner)))

/-- The symbols, for a reader. -/
structure Names where
  symbols : Array String
  hyphens : Bool

def Alphabet.names (alphabet : Alphabet) : Names :=
  let hyphens := !alphabet.all (showName false · |>.2)
  ⟨alphabet.map (showName hyphens · |>.1), hyphens⟩

def Names.write (names : Names) (code : Code) : String :=
  (if names.hyphens then "-" else "").intercalate (code.map (names.symbols.getD · ""))

/-- Letters of different scripts can look alike, so text outside ASCII is also given by number. -/
def exactly (text : String) : String :=
  let numbered := String.join (text.toList.map fun c =>
    if c.toNat < 0x80 then c.toString else escape c)
  if numbered == text then text else s!"{text} ({numbered})"

/-- A complete list is told in full by these words. For any other they say where to look. -/
def describeCodes (names : Names) (kind : String) (codes : List Code) : List String :=
  let length := (codes.headD []).length
  let used := (List.range names.symbols.size).filter fun symbol => codes.any (symbol ∈ ·)
  let repeats := codes.any (¬·.Nodup)
  let complete := codes.length ==
    length.fold (fun place _ count => count * (used.length - if repeats then 0 else place)) 1
  [s!"{kind}: {if complete then "all" else "a list of"} {codes.length} codes of length {length}" ++
    (if repeats then "" else " without a repeated symbol") ++ ", over " ++
    " ".intercalate (used.map fun symbol => exactly (names.write [symbol]))] ++
  if complete then [] else [s!"  which ones: see --list {kind}"]

def Game.weighted (game : Game) : Bool := game.secrets.any (game.weight · != 1)

def describeGame (names : Names) (game : Game) : List String :=
  let goal := match game.goal with | .identify => "identify" | .hit => "hit"
  let rule := match game.rule with | .counts => "counts" | .hits => "hits" | .places => "places"
  let weights := [s!"weights: {(game.secrets.map game.weight).sum} in all",
    "  each one: see --list secrets"]
  let guesses := describeCodes names "guesses" game.guesses
  [s!"goal: {goal}", s!"replies: {rule}"] ++ describeCodes names "secrets" game.secrets ++
    (if game.weighted then weights else []) ++ match game.restriction with
    | .free => guesses
    | .possible => ["guesses: the secrets that are still possible"]
    | .consistent => guesses ++ ["restriction: consistent (a guess fits every reply so far)"]
    | .hard => guesses ++
      ["restriction: hard (a guess keeps every hit, and holds every symbol that was marked)"]

def describeStatement (names : Names) (rows : List Row) : Statement → List String
  | .openings all =>
    let which := if all then "every opening" else "some openings"
    [s!"statement: worst, total and min_total of {which}", "  each one: see --table",
      s!"proved: {rows.length} openings"]
  | .policy forced cap claim =>
    let (name, figures) := match claim with
      | .optimalWorst w t =>
        ("optimal-worst (the least worst, then the least total)", s!"worst {w}, total {t}")
      | .optimalAverage w t =>
        ("optimal-average (the least total, then the least worst)", s!"worst {w}, total {t}")
      | .leastWorst w => ("least-worst (the least worst)", s!"worst {w}")
      | .leastTotal t => ("the least total", s!"total {t}")
      | .mostWithin n f =>
        ("most-within (the most weight finished within some guesses)", s!"found {f} within {n}")
      | .noPolicy => ("no policy", s!"no policy within {cap.getD 0}")
    let guesses := forced.mapIdx fun i guess =>
      (if i == 0 then ", opening with " else ", then ") ++ exactly (names.write guess)
    [s!"statement: {name}{String.join guesses}{cap.elim "" (s!", within {·}")}",
      s!"proved: {figures}"]

/-- Sorted as by `LC_ALL=C sort`. A code of one long symbol has no hyphen inside to tell it from a
word of letters, so it ends in one. -/
def list (names : Names) (codes : List Code) (weight : Option (Code → Nat)) : List String :=
  ((codes.map fun code => (names.write code, code)).mergeSort (·.1 ≤ ·.1)).map fun (text, code) =>
    text ++ (if names.hyphens && code.length == 1 then "-" else "") ++
      weight.elim "" (s!" {· code}")

def table (names : Names) (rows : List Row) : List String :=
  let order (row : Row) := row.worst :: row.total :: row.guess
  let line (row : Row) :=
    let guess := names.write row.guess
    -- As in hitblow's tables, an apostrophe keeps a spreadsheet from seeing a formula.
    let formula := (guess.toList.find? (· != '\'')).any "=+-@".toList.contains
    let cell := (if formula then "'" else "") ++ guess.replace "\"" "\"\""
    s!"\"{cell}\",{row.worst},{row.total},{row.minTotal}"
  "\"guess\",\"worst\",\"total\",\"min_total\"" :: (rows.mergeSort (order · ≤ order ·)).map line
