#include "text/metrics/hypotheses.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <span>

#include "base/io/json_input.h"
#include "base/io/text_input.h"
#include "base/log.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

using Texts = std::vector<std::string>;

bool is_blank_line(const std::string& line) { return trimmed(line).empty(); }

bool opens_json_object(const std::string& line) {
  const std::string_view text = trimmed(line);
  return text.starts_with('{') && trimmed(text.substr(1)).starts_with('"');
}

// One odd text among plain ones stays a text.
bool is_json_output(const Texts& lines) {
  const auto first = std::ranges::find_if_not(lines, is_blank_line);
  return (first != lines.end() && opens_json_object(*first)) ||
         std::ranges::any_of(lines, [](const std::string& line) {
           return opens_json_object(line) && line.find(R"("candidates")") != std::string::npos;
         });
}

Texts best_candidates(const std::filesystem::path& file, const Texts& lines) {
  const nlohmann::json::json_pointer best("/candidates/0/text");
  Texts texts;
  for (std::int64_t i = 0; i < std::ssize(lines); ++i) {
    if (is_blank_line(lines[i])) continue;
    const nlohmann::json line = parse_json_object(lines[i], {file, i + 1});
    if (!line.contains(best) || !line.at(best).is_string()) {
      throw InputError({{file, i + 1},
                        "this JSON has no `candidates` with a `text`",
                        "give a plain text on each line, or the output of `generate --json`"});
    }
    texts.push_back(line.at(best));
  }
  return texts;
}

// The separator after the input that the line starts with, or 0. A spreadsheet may have changed the tab.
char separator_after_input(std::string_view line, const ExpectedTexts& expected) {
  constexpr std::string_view kSeparators = "\t,;|";
  for (std::size_t at = line.find_first_of(kSeparators); at != std::string_view::npos;
       at = line.find_first_of(kSeparators, at + 1)) {
    std::string_view column = trimmed(line.substr(0, at));
    if (column.size() > 1 && column.starts_with('"') && column.ends_with('"'))
      column = column.substr(1, column.size() - 2);
    if (expected.inputs.contains(column)) return line[at];
  }
  return 0;
}

// `generate` puts tabs on every line or on none. Published outputs have a stray one in a few texts.
void require_one_column(const std::filesystem::path& file, const Texts& lines,
                        const ExpectedTexts& expected) {
  const auto refuse = [&](std::int64_t line) {
    throw InputError(
        {{file, line},
         "this line has several columns, as --show-input, --show-plan, --show-missing and --n-best "
         "write them",
         "give the texts alone, or the output of `generate --json`"});
  };
  std::int64_t divided = 0;
  std::int64_t inner_tabs = 0;
  std::int64_t first_with_columns = 0;
  for (std::int64_t i = 0; i < std::ssize(lines); ++i) {
    if (is_blank_line(lines[i])) continue;
    const char after_input = separator_after_input(lines[i], expected);
    if (after_input == '\t') refuse(i + 1);
    const bool has_inner_tab = trimmed(lines[i]).find('\t') != std::string_view::npos;
    inner_tabs += has_inner_tab ? 1 : 0;
    divided += after_input != 0 || lines[i].find('\t') != std::string::npos ? 1 : 0;
    if (first_with_columns == 0 && (after_input != 0 || has_inner_tab)) first_with_columns = i + 1;
  }
  const std::int64_t written = std::ssize(lines) - std::ranges::count_if(lines, is_blank_line);
  if (first_with_columns > 0 && 2 * divided > written) refuse(first_with_columns);
  if (inner_tabs > 0)
    log_warning(
        describe({{file, first_with_columns},
                  fmt::format("{} of {} texts have a tab, which counts as a space", inner_tabs, written),
                  "if it parts columns, give the texts alone"}));
}

bool has_capital(const std::string& text) {
  return std::ranges::any_of(characters(text), &Character::is_upper);
}

bool has_detached_mark(const std::string& text) {
  return std::ranges::any_of(
      split_words(text), [](std::string_view word) { return word == "." || word == "," || word == "'s"; });
}

bool is_quoted(const std::string& text) { return text.starts_with('"') && text.ends_with('"'); }

// Of the texts that are not empty; 0 if all are.
double share_of_texts(const Texts& texts, bool (*holds)(const std::string&)) {
  const std::int64_t written = std::ssize(texts) - std::ranges::count(texts, "");
  return static_cast<double>(std::ranges::count_if(texts, holds)) / std::max<std::int64_t>(written, 1);
}

void hint_at_spelling(const SystemTexts& system, const Texts& references) {
  const Texts& texts = system.texts;
  const auto hint = [&](const char* cause, const char* remedy) {
    log_warning(describe({{system.file}, cause, remedy}));
  };
  if (std::ranges::all_of(texts, &std::string::empty)) return;
  if (share_of_texts(texts, has_capital) < 0.1 && share_of_texts(references, has_capital) > 0.5)
    hint("the texts look lower-cased and the references do not, which lowers the scores",
         "give texts with their capitals");
  if (share_of_texts(texts, has_detached_mark) > 0.5 && share_of_texts(references, has_detached_mark) < 0.25)
    hint("the texts look tokenised and the references do not, which changes the scores",
         "give texts without spaces before their punctuation");
  const auto has_comma = [](const std::string& text) { return text.find(',') != std::string::npos; };
  const auto would_be_csv = [&](const std::string& text) { return is_quoted(text) || !has_comma(text); };
  if (std::ranges::any_of(texts, is_quoted) && std::ranges::all_of(texts, would_be_csv) &&
      share_of_texts(references, is_quoted) < 0.5)
    hint("the texts look quoted as in CSV, and their quotes are scored", "save them as plain text");
}

}  // namespace

bool SystemTexts::can_be(std::size_t count) const {
  return count <= texts.size() && std::ranges::all_of(std::span(texts).subspan(count), &std::string::empty);
}

void SystemTexts::keep_first(std::size_t count) {
  log_count(file, static_cast<std::int64_t>(texts.size() - count), "blank lines at the end, left out");
  texts.resize(count);
  log_count(file, std::ranges::count(texts, ""), "empty lines, scored as they are");
}

SystemTexts read_hypotheses(const std::filesystem::path& file, const ExpectedTexts& expected) {
  SystemTexts system{file};
  LineReader reader(file);
  for (std::string line; reader.next(line);) system.texts.push_back(composed(line));
  if (is_json_output(system.texts)) {
    system.texts = best_candidates(file, system.texts);
  } else {
    require_one_column(file, system.texts, expected);
  }
  for (std::string& text : system.texts) text = composed(trimmed(text));
  hint_at_spelling(system, expected.references);
  return system;
}

}  // namespace kgtrain
