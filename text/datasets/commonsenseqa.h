#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/error.h"

namespace kgtrain {

struct Question {
  struct Choice {
    std::string label;
    std::string text;
  };

  std::string id;
  std::string stem;
  std::string topic;            // The `question_concept`; perhaps empty.
  std::vector<Choice> choices;  // Two or more, with distinct labels.
  std::int64_t answer = 0;      // An index of `choices`.
  Location origin;
};

// Reads CommonsenseQA's JSON Lines, in the official form or Hugging Face's. Every question has its answer.
std::vector<Question> read_questions(const std::filesystem::path& file);

// Reads a file that has a line, perhaps empty, for each choice of each question.
std::vector<std::string> read_contexts(const std::filesystem::path& file,
                                       const std::vector<Question>& questions);

}  // namespace kgtrain
