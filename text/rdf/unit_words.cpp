#include "text/rdf/unit_words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "text/rdf/iri.h"
#include "text/tables/fields.h"
#include "text/triples/triple.h"

namespace kgtrain {
namespace {

// The nouns by which a datatype of any vocabulary is known for a unit. They also match after "kilo" and the
// like.
constexpr std::array kUnitNouns{"acre",   "ampere",  "byte",  "day",  "degree", "dollar", "euro",    "foot",
                                "gram",   "hectare", "hertz", "hour", "inch",   "joule",  "kelvin",  "liter",
                                "litre",  "meter",   "metre", "mile", "minute", "ounce",  "percent", "pound",
                                "second", "tonne",   "volt",  "watt", "yard"};
constexpr std::array kUnitPrefixes{"",      "nano", "micro", "milli", "centi", "deci",
                                   "hecto", "kilo", "mega",  "giga",  "tera"};

const std::map<std::string_view, std::string_view> kIrregularUnits{{"foot", "feet"},
                                                                   {"inch", "inches"},
                                                                   {"penny", "pence"},
                                                                   {"krone", "kroner"},
                                                                   {"krona", "kronor"},
                                                                   {"percent", "percent"},
                                                                   {"renminbi", "renminbi"},
                                                                   {"yen", "yen"},
                                                                   {"yuan", "yuan"},
                                                                   {"won", "won"},
                                                                   {"baht", "baht"},
                                                                   {"rand", "rand"},
                                                                   {"horsepower", "horsepower"}};

const std::map<std::string_view, std::string_view> kUnitCapitals{
    {"us", "US"}, {"celsius", "Celsius"}, {"fahrenheit", "Fahrenheit"}};

// QUDT names its units by symbols.
const std::map<std::string_view, std::string_view> kQudtUnits{{"M", "metre"},
                                                              {"KiloM", "kilometre"},
                                                              {"CentiM", "centimetre"},
                                                              {"MilliM", "millimetre"},
                                                              {"M2", "square metre"},
                                                              {"KiloM2", "square kilometre"},
                                                              {"M3", "cubic metre"},
                                                              {"L", "litre"},
                                                              {"FT", "foot"},
                                                              {"IN", "inch"},
                                                              {"MI", "mile"},
                                                              {"GM", "gram"},
                                                              {"KiloGM", "kilogram"},
                                                              {"LB", "pound"},
                                                              {"SEC", "second"},
                                                              {"MIN", "minute"},
                                                              {"HR", "hour"},
                                                              {"YR", "year"},
                                                              {"DEG_C", "degree celsius"},
                                                              {"DEG_F", "degree fahrenheit"},
                                                              {"K", "kelvin"},
                                                              {"W", "watt"},
                                                              {"KiloW", "kilowatt"},
                                                              {"M-PER-SEC", "metre per second"},
                                                              {"KiloM-PER-HR", "kilometre per hour"}};

bool is_unit_noun(std::string_view word) {
  return std::ranges::any_of(kUnitPrefixes, [&](std::string_view prefix) {
    return word.starts_with(prefix) && std::ranges::count(kUnitNouns, word.substr(prefix.size())) > 0;
  });
}

std::string plural_unit(std::string_view noun) {
  if (const auto irregular = kIrregularUnits.find(noun); irregular != kIrregularUnits.end())
    return std::string(irregular->second);
  return fmt::format("{}{}", noun,
                     noun.ends_with('s') || noun.ends_with('z') || noun.ends_with('x') ? "" : "s");
}

}  // namespace

std::string unit_words(std::string_view datatype, bool plural) {
  std::string name = local_name(datatype);
  const auto symbol =
      datatype.find("qudt.org/") == std::string_view::npos ? kQudtUnits.end() : kQudtUnits.find(name);
  const bool is_sure = symbol != kQudtUnits.end() || datatype.starts_with("http://dbpedia.org/datatype/");
  name = symbol != kQudtUnits.end() ? std::string(symbol->second) : predicate_words(name);

  const std::vector<std::string_view> written = pieces_between(name, " ");
  if (written.empty()) return "";
  // The noun that is counted: "kilometres per hour", "degrees Celsius", "pounds sterling", "US dollars".
  const auto per = std::ranges::find(written, "per");
  const bool noun_leads = written[0] == "degree" || name == "pound sterling";
  const std::size_t noun = noun_leads || per == written.begin() ? 0 : per - written.begin() - 1;
  if (!is_sure && !is_unit_noun(written[noun])) return "";

  std::vector<std::string> words;
  for (const std::string_view word : written) {
    const auto capitals = kUnitCapitals.find(word);
    words.emplace_back(capitals == kUnitCapitals.end() ? word : capitals->second);
  }
  if (plural && per != written.begin()) words[noun] = plural_unit(words[noun]);
  return fmt::to_string(fmt::join(words, " "));
}

}  // namespace kgtrain
