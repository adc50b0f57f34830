use super::*;
use sandtable_engine::{Scenario, Source};
use serde_json::json;

const COMMENTED: &str = include_str!("../../../app/tests/cases/commented.toml");

fn after(file: &str, edits: Json) -> Result<String, Unmade> {
    edited(file, serde_json::from_value(edits).unwrap())
}

fn set(file: &str, path: &[Json], value: &Json) -> String {
    let edits = json!([{ "path": path, "value": value }]);
    after(file, edits.clone()).unwrap_or_else(|why| panic!("{edits}: {why}"))
}

fn data(file: &str) -> Json {
    Source::new("the file", file).toml().unwrap()
}

fn at<'a>(data: &'a mut Json, path: &[Json]) -> &'a mut Json {
    path.iter().fold(data, |value, step| match step.as_str() {
        Some(key) => &mut value[key],
        None => &mut value[step.as_u64().unwrap() as usize],
    })
}

/// Every value, with its path.
fn parts(value: &Json, path: Vec<Json>) -> Vec<(Vec<Json>, &Json)> {
    let items = value.as_array().into_iter().flatten().enumerate().map(|(at, it)| (json!(at), it));
    let entries = value.as_object().into_iter().flatten().map(|(key, it)| (json!(key), it));
    let inner =
        items.chain(entries).flat_map(|(step, it)| parts(it, [&path[..], &[step]].concat()));
    [(path.clone(), value)].into_iter().chain(inner).collect()
}

/// The same file as several programs save it.
fn savings(file: &str) -> Vec<String> {
    let ends = ["\r\n", "\n"].into_iter().cycle();
    vec![
        file.into(),
        format!("\u{feff}{}", file.replace('\n', "\r\n")),
        file.replace('\n', "\r"),
        file.lines().zip(ends).flat_map(|(line, end)| [line, end]).collect(),
        file.replace("]\n", "]  \n").trim_end().into(),
    ]
}

fn files() -> Vec<String> {
    let built_in = Scenario::battles().filter_map(Scenario::built_in_toml).map(String::from);
    let sample = include_str!("../../../app/tests/samples/scenario-1.toml");
    savings(COMMENTED).into_iter().chain(savings(sample)).chain(built_in).collect()
}

/// What was taken out of a text, and what was put in its place.
fn difference(old: &str, new: &str) -> [String; 2] {
    let (old, new) = (Vec::from_iter(old.chars()), Vec::from_iter(new.chars()));
    let (head, tail) = spelling::alike_at_ends(&old, &new, |a, b| a == b);
    [old, new].map(|text| text[head..text.len() - tail].iter().collect())
}

#[test]
fn each_value_of_each_file_changes_alone() {
    for file in files() {
        let before = data(&file);
        for (path, old) in parts(&before, Vec::new()) {
            let (new, differs) = match old {
                Json::String(old) => (json!(format!("§{old}")), [String::new(), "§".into()]),
                Json::Bool(old) => (json!(!old), difference(&old.to_string(), &(!old).to_string())),
                Json::Number(old) => {
                    let new = if old.is_i64() { "77777" } else { "77777.125" };
                    (new.parse().unwrap(), difference(&old.to_string(), new))
                }
                _ => continue,
            };
            let (changed, mut expected) = (set(&file, &path, &new), before.clone());
            assert_eq!(difference(&file, &changed), differs, "{path:?}");
            assert_eq!(set(&changed, &path, old), file, "{path:?}");
            *at(&mut expected, &path) = new;
            assert_eq!(data(&changed), expected);
        }
    }
}

#[test]
fn what_is_added_anywhere_can_be_removed_without_a_trace() {
    for file in files() {
        let before = data(&file);
        for (parent, old) in parts(&before, Vec::new()) {
            let mut expected = before.clone();
            let (step, new) = match (at(&mut expected, &parent), old.get(0)) {
                (Json::Object(table), _) => {
                    (json!("new key"), table.entry("new key").or_insert(json!(1)).clone())
                }
                (Json::Array(list), Some(first)) => {
                    list.push(first.clone());
                    (json!(list.len() - 1), first.clone())
                }
                _ => continue,
            };
            let path = [parent, vec![step]].concat();
            let changed = set(&file, &path, &new);
            assert_eq!(data(&changed), expected);
            assert_eq!(set(&changed, &path, &Json::Null), file, "{path:?}");
        }
    }
}

#[test]
fn whatever_is_removed_takes_no_other_value_with_it() {
    // A list or a table that is only implied by its contents goes with the last of them.
    let plain = |data: &Json| {
        let all = parts(data, Vec::new()).into_iter().map(|(_, value)| value);
        Vec::from_iter(all.filter(|value| !value.is_array() && !value.is_object()).cloned())
    };
    for file in files().into_iter().take(10) {
        let before = data(&file);
        for (path, _) in parts(&before, Vec::new()).into_iter().skip(1) {
            let (mut expected, (last, parent)) = (before.clone(), path.split_last().unwrap());
            match at(&mut expected, parent) {
                Json::Array(list) => drop(list.remove(last.as_u64().unwrap() as usize)),
                table => drop(table.as_object_mut().unwrap().remove(last.as_str().unwrap())),
            }
            assert_eq!(plain(&data(&set(&file, &path, &Json::Null))), plain(&expected), "{path:?}");
        }
    }
}

#[test]
fn a_change_follows_the_form_of_its_file() {
    let b_coy = "  { type = \"regulars\", name = \"B Coy\" },   # unpainted\n";
    let cases = [
        (json!(["title"]), json!("The Mill"), "'The Farm'", "'The Mill'"),
        (json!(["title"]), json!("Rorke's"), "'The Farm'", "\"Rorke's\""),
        (json!(["table"]), json!(["4 ft", "150 cm"]), "120 cm", "150 cm"),
        (
            json!(["briefing"]),
            json!("Hold the \"mill\".\nGo.\n  Second line, indented.\n"),
            "farm.\n",
            "\"mill\".\nGo.\n",
        ),
        (
            json!(["terrain", 0, "polygon"]),
            json!([[9, 24], [17, 24], [14, 32]]),
            "[8, 24],   # by the gate\n  [16,",
            "[9, 24],   # by the gate\n  [17,",
        ),
        (
            json!(["terrain", 0, "polygon"]),
            json!([[8, 24], [12, 22], [16, 24], [14, 32]]),
            "gate\n",
            "gate\n  [12, 22],\n",
        ),
        (
            json!(["terrain", 0, "polygon"]),
            json!([[8, 24], [14, 32]]),
            "  [16, 24],  # measured\n",
            "",
        ),
        (json!(["terrain", 1, "name"]), json!("Kop"), "\"15 cm\"\n", "\"15 cm\"\nname = \"Kop\"\n"),
        (
            json!(["terrain", 2]),
            json!({ "kind": "mud" }),
            "\"15 cm\"\n",
            "\"15 cm\"\n\n[[terrain]]\nkind = \"mud\"\n",
        ),
        (json!(["objectives", 0, "points"]), json!(null), "points = 12\n", ""),
        (json!(["sides", 0, "units", 1]), json!(null), b_coy, ""),
        (
            json!(["sides", 0, "units", 2, "fixed"]),
            json!(true),
            "\"Gun\"   }",
            "\"Gun\", fixed = true   }",
        ),
        (
            json!(["sides", 0, "weights", "guns", "fire"]),
            json!(2),
            "0.5 }\n",
            "0.5 }\nweights.guns = { fire = 2 }\n",
        ),
        (json!(["tables", "regulars:open", 1]), json!(24), "   20,", "   24,"),
        (
            json!(["options", "remainders"]),
            json!("drop"),
            "move = 9 }\n",
            "move = 9 }\n\n[options]\nremainders = \"drop\"\n",
        ),
        (json!(["options", "remainders"]), json!(null), "", ""),
    ];
    for (path, value, old, new) in cases {
        for end in ["\n", "\r\n", "\r"] {
            let changed = set(&COMMENTED.replace('\n', end), path.as_array().unwrap(), &value);
            assert_eq!(changed, COMMENTED.replacen(old, new, 1).replace('\n', end));
        }
    }
}

#[test]
fn rarer_forms_are_kept_too() {
    let cases = [
        ("a = \"6\"", json!(["a"]), json!(7), "a = \"7\""),
        ("a = 6.0", json!(["a"]), json!(7), "a = 7.0"),
        ("a = [1_0, +2.50]", json!(["a"]), json!([10, 2.5, 3]), "a = [1_0, +2.50, 3]"),
        (
            "a = \"\"\"\nOne \\\n  tw\\u00f6.\"\"\"",
            json!(["a"]),
            json!("One twö!"),
            "a = \"\"\"\nOne \\\n  tw\\u00f6!\"\"\"",
        ),
        ("a = []", json!(["a", 0]), json!({ "b": 1 }), "a = [\n  { b = 1 },\n]"),
        ("a = [ # none\n]", json!(["a", 0]), json!(1), "a = [ # none\n  1,\n]"),
        ("a = [\n  1 # one\n]", json!(["a", 1]), json!(2), "a = [\n  1, # one\n  2\n]"),
        ("a = [1 # one\n  , 2]", json!(["a", 0]), json!(null), "a = [ # one\n   2]"),
        ("a = { b.c = 1, d = 2, b.e = 3 }", json!(["a", "b"]), json!(null), "a = { d = 2 }"),
        ("a = { b.c = 1 }", json!(["a", "b", "d"]), json!(2), "a = { b.c = 1, b.d = 2 }"),
        ("[a.b]\nc = 1", json!(["a", "d", "e"]), json!(2), "[a.b]\nc = 1\n\n[a.d]\ne = 2"),
        ("[a.b]\nc = 1", json!(["a", "d"]), json!(2), "[a.b]\nc = 1\n\n[a]\nd = 2"),
        ("[a] # none\n[b]", json!(["a", "c"]), json!(1), "[a] # none\nc = 1\n[b]"),
        ("[a]\nb = 1 # one\nc = 2", json!(["a"]), json!({ "b": 3 }), "[a]\nb = 3 # one"),
        ("", json!(["a"]), json!(1), "a = 1\n"),
    ];
    for (file, path, value, expected) in cases {
        assert_eq!(set(file, path.as_array().unwrap(), &value), expected);
    }
}

#[test]
fn a_key_is_renamed_wherever_it_is_written() {
    let edits = json!([{ "path": ["t", "old"], "value": "a new", "rename": true }]);
    for (file, expected) in [
        ("[t]\n'old'  = [1, 2] # row", "[t]\n'a new'  = [1, 2] # row"),
        ("[t.old] # mine\na = 1", "[t.\"a new\"] # mine\na = 1"),
        ("t.old.a = 1\nt.old.b = 2", "t.\"a new\".a = 1\nt.\"a new\".b = 2"),
    ] {
        assert_eq!(after(file, edits.clone()).unwrap(), expected);
    }
    assert_eq!(after("t = { old = 1, 'a new' = 2 }", edits), Err(Unmade::Misfit));
}

#[test]
fn a_path_through_the_wrong_kind_of_value_is_refused() {
    for path in [json!([]), json!(["turns", "x"]), json!(["terrain", 7, "kind"]), json!([0])] {
        assert_eq!(after(COMMENTED, json!([{ "path": path, "value": 1 }])), Err(Unmade::Misfit));
    }
}

const STORY: &str = "# Mine
a = [
  { b = 1 },   # one
  { b = 2 }, # two
]

# First
[[events]]
name = 'Dusk'  # early
[events.when]
turn = 2

[[victory]]
side = 'Zulu'

[[events]]
name = \"Rain\"
";

#[test]
fn items_change_places_with_their_comments() {
    let (dusk, rain) = (
        "# First\n[[events]]\nname = 'Dusk'  # early\n[events.when]\nturn = 2",
        "[[events]]\nname = \"Rain\"",
    );
    let cases = [
        (
            "a",
            STORY.replace("1 },   # one\n  { b = 2 }, # two", "2 }, # two\n  { b = 1 },   # one"),
        ),
        ("events", STORY.replace(dusk, "§").replace(rain, dusk).replace('§', rain)),
    ];
    for (key, expected) in cases {
        let edits = json!([{ "path": [key, 0], "value": 1, "swap": true }]);
        for end in ["\n", "\r\n", "\r"] {
            let (file, expected) = (STORY.replace('\n', end), expected.replace('\n', end));
            assert_eq!(after(&file, edits.clone()).unwrap(), expected);
            assert_eq!(after(&expected, edits.clone()).unwrap(), file);
        }
        let beyond = json!([{ "path": [key, 0], "value": 2, "swap": true }]);
        assert_eq!(after(STORY, beyond), Err(Unmade::Misfit));
    }
    let edits = json!([{ "path": ["e", 0], "value": 1, "swap": true }]);
    assert_eq!(
        after("[[e]]\na = 1\n[v]\n[e.w]\nb = 1\n[[e]]\na = 2", edits).unwrap(),
        "[[e]]\na = 2\n[v]\n[[e]]\na = 1\n\n[e.w]\nb = 1"
    );
}

#[test]
fn one_value_becomes_a_list_of_one() {
    let edits = json!([{ "path": ["t", "a"], "value": [{ "b": 1 }], "wrap": true }]);
    for (file, expected) in [
        ("t = { a = {b=1} } # mine", "t = { a = [{b=1}] } # mine"),
        ("[t.a] # mine\nb = 1", "[[t.a]] # mine\nb = 1"),
        ("[[t.a.b]]\nc = 1", "[[t.a]]\n[[t.a.b]]\nc = 1"),
        ("[t]\nc = 2\na.b = 1", "[t]\nc = 2\na = [\n  { b = 1 },\n]"),
    ] {
        assert_eq!(after(file, edits.clone()).unwrap(), expected);
    }
}

#[test]
fn the_first_event_has_a_heading() {
    let changed = set("a = 1\n[[b]]\nc = 2\n", &[json!("events"), json!(0)], &json!({ "d": 3 }));
    assert_eq!(changed, "a = 1\n[[b]]\nc = 2\n\n[[events]]\nd = 3\n");
}

#[test]
fn a_place_in_the_text_leads_to_its_value() {
    let outline = Outline::of(STORY);
    let path = |words| json!(outline.path_at(STORY.find(words).unwrap()));
    assert_eq!(path("Mine"), json!([]));
    assert_eq!(path("{ b = 2"), json!(["a", 1]));
    assert_eq!(path("[[events]]"), json!(["events", 0]));
    assert_eq!(path("2\n\n[[victory"), json!(["events", 0, "when", "turn"]));
    assert_eq!(path("Rain"), json!(["events", 1, "name"]));
}
