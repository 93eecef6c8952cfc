#include "base/config/config.h"

#include <fmt/format.h>

#include "tests/support/input_files.h"

namespace kgtrain {
namespace {

using testing::ElementsAre;

class Config : public InputFiles {
 protected:
  ConfigSection load(const std::string& yaml, const std::vector<std::string>& overrides = {}) const {
    return ConfigSection::load(write("c.yaml", yaml), overrides);
  }
};

TEST_F(Config, ReadsEachKindAndFallsBack) {
  const ConfigSection config = load("n: 3\nx: 3e-5\nf: Yes\nt: a b\nl: [p, q]\none: p\ns: {c: two}\nnone:\n");
  EXPECT_EQ(config.integer("n", 1), 3);
  EXPECT_EQ(config.number("x", 1), 3e-5);
  EXPECT_TRUE(config.flag("f", false));
  EXPECT_EQ(config.text("t", ""), "a b");
  EXPECT_THAT(config.texts("l", {}), ElementsAre("p", "q"));
  EXPECT_THAT(config.texts("one", {}), ElementsAre("p"));
  EXPECT_EQ(config.section("s").choice("c", {"one", "two"}), "two");
  EXPECT_EQ(config.section("absent").choice("c", {"one", "two"}), "one");
  EXPECT_EQ(config.integer("none", 7), 7);
  EXPECT_EQ(config.optional_number("missing"), std::nullopt);
  EXPECT_NO_THROW(config.reject_unknown_keys());
}

TEST_F(Config, WrongValuesAreErrorsWithTheirLine) {
  const ConfigSection config =
      load("a: 1.5\ns:\n  b: -1\n  c: maybe\nd: [1]\ne: nan\nf: 99999999999999999999\n");
  EXPECT_INPUT_ERROR(config.integer("a", 0), "c.yaml:1: a: '1.5' is not a whole number");
  EXPECT_INPUT_ERROR(config.section("a"), "c.yaml:1: a: expected keys");
  EXPECT_INPUT_ERROR(config.section("s").integer("b", 0, {.min = 0}), "c.yaml:3: s.b: -1 is out of range");
  EXPECT_INPUT_ERROR(config.section("s").flag("c", false), "c.yaml:4: s.c: 'maybe'");
  EXPECT_INPUT_ERROR(config.section("s").choice("c", {"x", "y"}), "use one of x, y");
  EXPECT_INPUT_ERROR(config.text("d", ""), "c.yaml:5: d: expected one value");
  EXPECT_INPUT_ERROR(config.number("e", 0), "c.yaml:6");
  EXPECT_INPUT_ERROR(config.integer("f", 0), "c.yaml:7: f: 99999999999999999999 is out of range");
}

TEST_F(Config, AStrayCommaIsRefused) {
  EXPECT_INPUT_ERROR(load("{a: 1}\n,\n"), "c.yaml:2: not valid YAML");
  EXPECT_INPUT_ERROR(load(","), "c.yaml:1: not valid YAML");
}

TEST_F(Config, DeepBracketsAreRefused) {
  EXPECT_INPUT_ERROR(load("a: " + std::string(10'000, '[')), "c.yaml: values are nested more than 16 deep");
}

TEST_F(Config, KeysAreAlikeInAnyCase) {
  EXPECT_EQ(load("Steps: 1", {"steps=2"}).integer("steps", 0), 2);
  EXPECT_INPUT_ERROR(load("steps: 1\nSteps: 2"), "c.yaml:2: the key 'steps' is given twice");
}

TEST_F(Config, UnknownKeyNamesTheNearestKnownOne) {
  const ConfigSection config = load("s:\n  rate: 1\n  stpes: 5\n");
  config.section("s").number("rate", 0);
  config.section("s").integer("steps", 0);
  EXPECT_INPUT_ERROR(config.reject_unknown_keys(),
                     "c.yaml:3: unknown key 's.stpes'; the nearest known key is 's.steps'");
}

TEST_F(Config, OverridesReplaceMergeAndTakeBack) {
  const ConfigSection config =
      load("s: {a: 1, b: 2, c: 3}\n", {"s.a=5", "s={d: 4}", "s.b=null", "path=x #1: y=z"});
  EXPECT_THAT(config.section("s").keys(), ElementsAre("a", "c", "d"));
  EXPECT_EQ(config.section("s").integer("a", 0), 5);
  EXPECT_EQ(config.section("s").optional_integer("b"), std::nullopt);
  EXPECT_EQ(config.text("path", ""), "x #1: y=z");
  EXPECT_INPUT_ERROR(load("a: 1", {"a=x"}).integer("a", 0), "argument a=x: a: 'x'");
  EXPECT_INPUT_ERROR(load("a: 1", {"a=null", "typo=null"}).reject_unknown_keys(), "unknown key 'typo'");
  EXPECT_INPUT_ERROR(load("a: 1", {"a"}), "expected KEY=VALUE");
  EXPECT_INPUT_ERROR(load("a: 1", {"a=[1"}), "not valid YAML");
}

TEST_F(Config, ResolvedYamlLoadsBackToTheSameValues) {
  const auto read_all = [](const ConfigSection& config) {
    config.section("s").number("rate", 0);
    config.section("s").integer("steps", 10);
    config.section("empty");
    config.texts("list", {"a, b", "null"});
    for (const char* key : {"null_word", "blank", "odd"}) config.text(key, "fallback");
    config.reject_unknown_keys();
    return config.resolved_values();
  };
  const ConfigSection first = load("s: {rate: 1e-3}\nnull_word: 'null'\nblank: ''\n", {"odd=*é: #\n'"});
  const auto values = read_all(first);
  EXPECT_EQ(values.at("s.rate"), "0.001");
  EXPECT_EQ(values.at("s.steps"), "10");
  EXPECT_EQ(read_all(load(first.resolved_yaml())), values);
}

TEST_F(Config, ReadsFilesSavedOnWindows) {
  EXPECT_EQ(load("\xef\xbb\xbfn: 3\r\nm: 4\r\n").integer("n", 0), 3);
  EXPECT_EQ(load(std::string("\xff\xfen\0:\0 \0"
                             "3\0",
                             10))
                .integer("n", 0),
            3);
  EXPECT_INPUT_ERROR(load("a: 1\nb: caf\xe9\n"), "c.yaml:2: invalid UTF-8");
}

TEST_F(Config, ANoBreakSpaceIsNamedWithItsLine) {
  for (const char* rest :
       {"b:~2\nc: 3\n", "b:~2\n", "b~: 2\n", "b: ~2\n", "b: 2~\n", "b: 2~# why\n", "b:~\n  c: 3\n",
        "~~b: 2\n", "~\nb: 2\n", "b: {c:~3}\n", "b: {c: 3,~d: 4}\n", "b: [c,~d]\n", "b: [c]~\n"}) {
    std::string yaml = std::string("a: 1\n") + rest;
    for (std::size_t at = 0; (at = yaml.find('~')) != std::string::npos;) yaml.replace(at, 1, "\u00a0");
    SCOPED_TRACE(rest);
    EXPECT_INPUT_ERROR(load(yaml), "c.yaml:2: there is a no-break space (U+00A0)");
  }
  EXPECT_INPUT_ERROR(load("a:\u00a01"), "c.yaml:1: there is a no-break space");
  EXPECT_INPUT_ERROR(load("a:\n  b:\u30001\n"), "c.yaml:2: there is an ideographic space");
}

TEST_F(Config, ValuesAndCommentsKeepTheirNoBreakSpaces) {
  const std::string yaml = "a: my\u00a0file  # a\u00a0: b\nb: '\u00a0x'\n";
  const ConfigSection config = load(yaml);
  EXPECT_EQ(config.text("a", ""), "my\u00a0file");
  EXPECT_EQ(config.text("b", ""), "\u00a0x");
  EXPECT_EQ(load(config.resolved_yaml()).text("b", ""), "\u00a0x");
  EXPECT_INPUT_ERROR(load(yaml + " c: 2\n"), "c.yaml:3: not valid YAML");
}

TEST_F(Config, BrokenFilesAreRefused) {
  EXPECT_INPUT_ERROR(load("a: 1\nb: 2\na: 3\n"), "c.yaml:3: the key 'a' is given twice");
  EXPECT_INPUT_ERROR(load("a: 1\n b: 2\n"), "c.yaml:2: not valid YAML");
  EXPECT_INPUT_ERROR(load(""), "one YAML mapping");
  EXPECT_INPUT_ERROR(load("a: 1\n---\nb: 2\n"), "one YAML mapping");
  EXPECT_INPUT_ERROR(load("a: &a {b: *a}\n"), "nested more than 16 deep");
  EXPECT_INPUT_ERROR(ConfigSection::load(folder / "absent.yaml"), "absent.yaml: cannot open");
}

TEST_F(Config, AliasesCannotMultiplyWithoutLimit) {
  std::string yaml = "k0: &k0 {a: 1}\n";
  for (int level = 1; level < 15; ++level) {
    yaml += fmt::format("k{0}: &k{0} {{a: *k{1}, b: *k{1}, c: *k{1}, d: *k{1}}}\n", level, level - 1);
  }
  EXPECT_INPUT_ERROR(load(yaml), "more than 10000 keys");
}

}  // namespace
}  // namespace kgtrain
