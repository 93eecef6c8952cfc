#include "text/triples/mentions.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "text/triples/canonical.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::array<std::string_view, 12> kMonths{"january",   "february", "march",    "april",
                                                   "may",       "june",     "july",     "august",
                                                   "september", "october",  "november", "december"};

std::size_t count_digits(std::string_view text) {
  return std::min(text.find_first_not_of(kDigits), text.size());
}

// Takes a number from the start of `rest`, with any ordinal's ending.
std::string take_number(std::string_view& rest) {
  const auto take_digits = [&](std::size_t skipped) {
    const std::string_view digits = rest.substr(skipped, count_digits(rest.substr(skipped)));
    rest.remove_prefix(skipped + digits.size());
    return std::string(digits);
  };
  std::string whole = take_digits(0);
  while (rest.starts_with(',') && count_digits(rest.substr(1)) == 3) whole += take_digits(1);
  whole.erase(0, std::min(whole.find_first_not_of('0'), whole.size() - 1));
  std::string fraction = rest.starts_with('.') && count_digits(rest.substr(1)) > 0 ? take_digits(1) : "";
  fraction.erase(fraction.find_last_not_of('0') + 1);
  for (const char* ending : {"st", "nd", "rd", "th"}) {
    if (rest.starts_with(ending) && (rest.size() == 2 || std::isalpha(rest[2]) == 0)) rest.remove_prefix(2);
  }
  return fraction.empty() ? whole : whole + "." + fraction;
}

Phrase split_into_words(std::string_view rest) {
  Phrase words;
  while (!rest.empty()) {
    if (std::isdigit(rest.front()) != 0) {
      words.push_back(take_number(rest));
      continue;
    }
    const auto length =
        std::ranges::find_if(rest, [](char letter) { return std::isalpha(letter) == 0; }) - rest.begin();
    if (length > 0) words.emplace_back(rest.substr(0, length));
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return words;
}

// The word's value if it is a whole number within the bounds, or else 0.
int number_within(const std::string& word, int least, int most) {
  const int value = word.size() <= 4 && count_digits(word) == word.size() ? std::stoi(word) : 0;
  return value >= least && value <= most ? value : 0;
}

int month_named(const std::string& word) {
  const auto* month = std::ranges::find_if(
      kMonths, [&](std::string_view name) { return word.size() >= 3 && name.starts_with(word); });
  return month == kMonths.end() ? 0 : static_cast<int>(month - kMonths.begin()) + 1;
}

// The date that starts at words[first], and the place after it; "" if none does. Orders of three numbers
// other than year, month and day are ambiguous, and are left alone.
std::pair<std::string, std::size_t> date_at(const Phrase& words, std::size_t first) {
  Phrase parts{words[first]};
  std::size_t end = first + 1;
  for (; end < words.size() && parts.size() < 3; ++end) {
    if (words[end] != "of" && words[end] != "the") parts.push_back(words[end]);
  }
  if (parts.size() < 3) return {};
  const auto year = [&](int at) { return number_within(parts[at], 1000, 2999); };
  const auto day = [&](int at) { return number_within(parts[at], 1, 31); };
  for (const auto& [y, m, d] : {std::array{year(0), number_within(parts[1], 1, 12), day(2)},
                                {year(2), month_named(parts[1]), day(0)},
                                {year(2), month_named(parts[0]), day(1)}}) {
    if (y > 0 && m > 0 && d > 0)
      return {std::to_string(y) + "-" + std::to_string(m) + "-" + std::to_string(d), end};
  }
  return {};
}

}  // namespace

Phrase phrase_of(std::string_view text) {
  const Phrase words = split_into_words(lower_case(fold_to_ascii(text)));
  Phrase phrase;
  for (std::size_t at = 0; at < words.size();) {
    const auto [date, end] = date_at(words, at);
    phrase.push_back(date.empty() ? words[at] : date);
    at = date.empty() ? at + 1 : end;
  }
  return phrase;
}

std::vector<Phrase> names_of(std::string_view entity) {
  const std::string label = entity_words(entity);
  const std::string bare = label.ends_with(')') ? label.substr(0, label.rfind('(')) : label;
  std::vector<Phrase> names;
  for (const std::string& name : {label, bare, bare.substr(0, bare.find(", "))}) {
    if (Phrase phrase = phrase_of(name); !phrase.empty() && std::ranges::count(names, phrase) == 0)
      names.push_back(std::move(phrase));
  }
  return names;
}

std::vector<std::string> missing_entities(std::string_view text, const Triples& triples) {
  const Phrase words = phrase_of(text);
  const auto is_named = [&](const std::string& entity) {
    const std::vector<Phrase> names = names_of(entity);
    if (names.empty()) return text.find(entity) != std::string_view::npos;
    return std::ranges::any_of(names,
                               [&](const Phrase& name) { return !std::ranges::search(words, name).empty(); });
  };
  std::vector<std::string> missing;
  for (const Triple& triple : triples) {
    for (const std::string& entity : {triple.subject, triple.object}) {
      if (std::ranges::count(missing, entity) == 0 && !is_named(entity)) missing.push_back(entity);
    }
  }
  return missing;
}

}  // namespace kgtrain
