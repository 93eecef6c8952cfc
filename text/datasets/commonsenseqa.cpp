#include "text/datasets/commonsenseqa.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/io/json_input.h"
#include "base/io/text_input.h"
#include "text/lines.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

using nlohmann::json;

constexpr const char* kForm =
    R"(write {"id": "1", "answerKey": "A", "question": {"stem": "...", "choices": [{"label": "A", "text": "..."}, ...]}})";

// Null if there is none.
json member(const json& object, const char* key) {
  return object.is_object() ? object.value(key, json()) : json();
}

// Empty for null. Tables export ids and labels as numbers.
std::string optional_text(const json& value, const char* name) {
  if (value.is_null()) return {};
  if (value.is_number_integer()) return value.dump();
  if (!value.is_string()) throw BadLine(fmt::format("{} is not text", name), kForm);
  return composed(trimmed(value.get_ref<const std::string&>()));
}

std::string required_text(const json& value, const char* name) {
  std::string text = optional_text(value, name);
  if (text.empty()) throw BadLine(fmt::format("{} is missing or empty", name), kForm);
  return text;
}

// From a list of objects, or an object of two lists.
std::vector<Question::Choice> parse_choices(const json& given) {
  json labels = member(given, "label");
  json texts = member(given, "text");
  for (const json& choice : given.is_array() ? given : json::array()) {
    labels.push_back(member(choice, "label"));
    texts.push_back(member(choice, "text"));
  }
  if (!labels.is_array() || !texts.is_array() || labels.size() != texts.size() || labels.size() < 2)
    throw BadLine("the question does not have two or more choices, each with a label and a text", kForm);
  std::vector<Question::Choice> choices;
  std::set<std::string> seen;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const std::string label = required_text(labels[i], "a choice's label");
    if (!seen.insert(label).second)
      throw BadLine(fmt::format("two choices have the label '{}'", label), "give each its own");
    choices.push_back({label, required_text(texts[i], "a choice's text")});
  }
  return choices;
}

Question parse_question(std::string_view line, const Location& where) try {
  const json record = parse_json_object(line, where);
  const json asked = member(record, "question");
  const json& parts = asked.is_object() ? asked : record;
  Question question{.id = required_text(member(record, "id"), "the id"),
                    .stem = required_text(asked.is_object() ? member(asked, "stem") : asked, "the question"),
                    .topic = optional_text(member(parts, "question_concept"), "question_concept"),
                    .choices = parse_choices(member(parts, "choices")),
                    .origin = where};
  const std::string key = optional_text(member(record, "answerKey"), "answerKey");
  if (key.empty())
    throw BadLine("the question has no answerKey",
                  "use the train or dev split; the test split has no answers");
  question.answer =
      std::ranges::find(question.choices, key, &Question::Choice::label) - question.choices.begin();
  if (question.answer == std::ssize(question.choices))
    throw BadLine(fmt::format("the answerKey '{}' is no choice's label", key), "correct one of them");
  return question;
} catch (const BadLine& problem) {
  throw InputError({where, problem.what()});
}

}  // namespace

std::vector<Question> read_questions(const std::filesystem::path& file) {
  std::vector<Question> questions;
  LineReader lines(file);
  for (std::string line; lines.next(line);) {
    if (!trimmed(line).empty()) questions.push_back(parse_question(trimmed(line), lines.location()));
  }
  if (questions.empty()) throw InputError({{file}, "there are no questions", kForm});
  return questions;
}

std::vector<std::string> read_contexts(const std::filesystem::path& file,
                                       const std::vector<Question>& questions) {
  std::vector<std::string> contexts = read_lines(file);
  std::int64_t choices = 0;
  for (const Question& question : questions) choices += std::ssize(question.choices);
  while (std::ssize(contexts) > choices && contexts.back().empty()) contexts.pop_back();
  if (std::ssize(contexts) == choices) return contexts;
  throw InputError(
      {{file},
       fmt::format("this has {} lines, but the {} questions of {} have {} choices", contexts.size(),
                   questions.size(), questions.front().origin.file.string(), choices),
       "give a line for each choice of each question, in their order"});
}

}  // namespace kgtrain
