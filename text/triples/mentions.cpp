#include "text/triples/mentions.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <set>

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

// How a text may say a sign that changes a value's meaning, besides writing it.
const std::map<std::string, std::vector<std::string>>& sign_words() {
  static const std::map<std::string, std::vector<std::string>> kWords{
      {"-", {"minus", "negative"}},
      {"<", {"less than", "fewer than", "under", "below"}},
      {">", {"more than", "greater than", "over", "above"}},
      {"≤", {"at most", "up to", "no more than"}},
      {"≥", {"at least", "no less than"}},
      {"~", {"about", "around", "roughly", "approximately"}},
      {"≈", {"about", "around", "roughly", "approximately"}},
      {"±", {"plus or minus"}},
      {"≠", {"not"}},
      {"\\", {}}};
  return kWords;
}

// A dash is a minus sign only before a number, and not within "5-10" or "A-28". Empty if all[at] is no sign.
std::string sign_at(const std::vector<Character>& all, std::size_t at) {
  const char32_t code = all[at].code;
  const bool is_last = at + 1 == all.size();
  if (code == '-' || code == U'−' || code == U'–') {
    const bool is_minus = !is_last && all[at + 1].is_number() && (at == 0 || !all[at - 1].is_in_word());
    return is_minus ? "-" : "";
  }
  if ((code == '<' || code == '>') && !is_last && all[at + 1].code == '=') return code == '<' ? "≤" : "≥";
  std::string sign(all[at].bytes);
  // Folding drops symbols such as emoji.
  const bool is_symbol =
      code >= 0x80 && !all[at].is_in_word() && !all[at].is_space() && fold_to_ascii(sign).empty();
  return is_symbol || sign_words().contains(sign) ? sign : "";
}

// With a word for each sign, except that a minus sign is part of its number.
Phrase signed_phrase_of(std::string_view text) {
  const std::vector<Character> all = characters(text);
  Phrase phrase;
  std::string sign;
  std::string_view::const_iterator done = text.begin();
  const auto add_words_up_to = [&](std::string_view::const_iterator end) {
    Phrase words = phrase_of({done, end});
    if (sign == "-" && !words.empty()) {
      words.front().insert(0, sign);
    } else if (!sign.empty()) {
      phrase.push_back(sign);
    }
    phrase.insert(phrase.end(), words.begin(), words.end());
  };
  for (std::size_t at = 0; at < all.size(); ++at) {
    const std::string next = sign_at(all, at);
    if (next.empty()) continue;
    add_words_up_to(all[at].bytes.begin());
    sign = next;
    done = all[at].bytes.end();
  }
  add_words_up_to(text.end());
  return phrase;
}

// Each label with its signs, and with the sign that opens it in words.
std::vector<Phrase> signed_names_of(std::string_view entity) {
  std::vector<Phrase> names;
  for (const std::string& label : labels_of(entity)) {
    Phrase phrase = signed_phrase_of(label);
    if (phrase.empty()) continue;
    names.push_back(phrase);
    for (const auto& [sign, sayings] : sign_words()) {
      if (!phrase.front().starts_with(sign)) continue;
      for (const std::string& saying : sayings) {
        Phrase& said = names.emplace_back(phrase_of(saying));
        if (phrase.front() != sign) said.push_back(phrase.front().substr(sign.size()));
        said.insert(said.end(), phrase.begin() + 1, phrase.end());
      }
    }
  }
  return names;
}

// The entities that differ from another only in what folding drops, such as "Måla" and "Mäla".
std::set<std::string> alike_when_folded(const std::vector<std::string>& entities) {
  std::map<Phrase, std::vector<std::string>> by_phrase;
  for (const std::string& entity : entities)
    by_phrase[signed_phrase_of(entity_words(entity))].push_back(entity);
  const auto letters = [](const std::string& entity) { return letter_runs(lower_case(entity)); };
  std::set<std::string> alike;
  for (const auto& [phrase, group] : by_phrase) {
    const auto is_spelled_otherwise = [&](const std::string& entity) {
      return letters(entity) != letters(group.front());
    };
    if (!std::ranges::all_of(group, is_ascii) && std::ranges::any_of(group, is_spelled_otherwise))
      alike.insert(group.begin(), group.end());
  }
  return alike;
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

Phrase words_and_months(std::string_view text) {
  Phrase words = split_into_words(lower_case(fold_to_ascii(text)));
  for (const std::string& word : phrase_of(text)) {
    const std::size_t dash = word.find('-');
    if (dash != std::string::npos) words.emplace_back(kMonths.at(std::stoi(word.substr(dash + 1)) - 1));
  }
  return words;
}

std::vector<std::string> date_in_words(std::string_view label) {
  const Phrase words = split_into_words(label);
  const bool is_iso = label.size() == 10 && label[4] == '-' && label[7] == '-' && words.size() == 3 &&
                      label.find_first_not_of("0123456789-") == std::string_view::npos;
  if (!is_iso || date_at(words, 0).first.empty()) return {};
  std::string month(kMonths.at(std::stoi(words[1]) - 1));
  month.front() = static_cast<char>(std::toupper(month.front()));
  return {words[2] + " " + month + " " + words[0], month + " " + words[2] + ", " + words[0]};
}

std::vector<std::string> entities_of(const Triples& triples) {
  std::vector<std::string> entities;
  for (const Triple& triple : triples) {
    for (const std::string& entity : {triple.subject, triple.object}) {
      if (std::ranges::count(entities, entity) == 0) entities.push_back(entity);
    }
  }
  return entities;
}

std::array<std::string, 3> labels_of(std::string_view entity) {
  const std::string label = entity_words(entity);
  const std::string bare = label.ends_with(')') ? label.substr(0, label.rfind('(')) : label;
  return {label, bare, bare.substr(0, bare.find(", "))};
}

std::vector<Phrase> names_of(std::string_view entity) {
  std::vector<Phrase> names;
  for (const std::string& name : labels_of(entity)) {
    if (Phrase phrase = phrase_of(name); !phrase.empty() && std::ranges::count(names, phrase) == 0)
      names.push_back(std::move(phrase));
  }
  return names;
}

bool names_entity(std::string_view text, const std::string& entity) {
  return missing_entities(text, {{.subject = entity, .object = entity}}).empty();
}

std::vector<std::string> missing_entities(std::string_view text, const Triples& triples) {
  std::vector<std::string> entities = entities_of(triples);
  const std::set<std::string> alike = alike_when_folded(entities);
  Phrase words = signed_phrase_of(text);
  // A date names its year too, and counts although the words before it make another with its start.
  const Phrase plain = split_into_words(lower_case(fold_to_ascii(text)));
  for (std::size_t at = 0; at < plain.size(); ++at) {
    if (const std::string date = date_at(plain, at).first; !date.empty())
      words.insert(words.end(), {"", date, "", date.substr(0, date.find('-'))});
  }
  const Phrase letters = letter_runs(lower_case(text));
  const auto has = [](const Phrase& all, const Phrase& part) {
    return !std::ranges::search(all, part).empty();
  };
  std::erase_if(entities, [&](const std::string& entity) {
    const std::vector<Phrase> names = signed_names_of(entity);
    if (names.empty()) return text.find(entity) != std::string_view::npos;
    const auto is_spelled = [&](const std::string& label) {
      return has(letters, letter_runs(lower_case(label)));
    };
    return std::ranges::any_of(names, [&](const Phrase& name) { return has(words, name); }) &&
           (!alike.contains(entity) || std::ranges::any_of(labels_of(entity), is_spelled));
  });
  return entities;
}

}  // namespace kgtrain
