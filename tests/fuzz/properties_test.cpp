#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <random>

#include "base/files.h"
#include "base/log.h"
#include "tests/fuzz/parsers.h"
#include "tests/support/input_files.h"
#include "text/datasets/commongen.h"
#include "text/datasets/graph_input.h"

namespace kgtrain {

void PrintTo(const Parser& parser, std::ostream* out) { *out << parser.name; }

namespace {

using Random = std::mt19937_64;  // The same numbers in every standard library.

template <class Items>
auto pick(Random& random, const Items& items) {
  return items[random() % std::size(items)];
}

std::string mutated(std::string bytes, Random& random) {
  constexpr std::string_view kSyntax = "\"\"\n\n\r\t ,;|#{}[]<>&\\:.-019\xc3\xff";
  for (int changes = 1 + random() % 3; changes > 0 && !bytes.empty(); --changes) {
    const std::size_t at = random() % bytes.size(), length = 1 + random() % 24;
    switch (random() % 5) {
      case 0:
        bytes[at] = static_cast<char>(random());
        break;
      case 1:
        bytes.insert(at, 1, pick(random, kSyntax));
        break;
      case 2:
        bytes.erase(at, length);
        break;
      case 3:
        bytes.insert(at, bytes.substr(random() % bytes.size(), length));
        break;
      default:
        bytes.resize(at);
    }
  }
  return bytes;
}

class AnyParser : public testing::TestWithParam<Parser> {};

TEST_P(AnyParser, TakesItsSeedsAndGivesASoundResultOrAnInputErrorForTheirMutants) {
  Random random(1);
  for (const std::string& seed : GetParam().seeds) {
    const std::string bytes = read_file(in_checkout(seed));
    EXPECT_TRUE(accepts(GetParam(), bytes)) << seed;
    for (int round = 0; round < 200; ++round) {
      const std::string mutant = mutated(bytes, random);
      ASSERT_NO_THROW(accepts(GetParam(), mutant)) << printable(mutant);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Text, AnyParser, testing::ValuesIn(text_parsers()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Graph, AnyParser, testing::ValuesIn(graph_parsers()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Rdf, AnyParser, testing::ValuesIn(rdf_parsers()), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Model, AnyParser, testing::ValuesIn(model_parsers()),
                         testing::PrintToStringParamName());

std::string awkward_text(Random& random) {
  constexpr std::array kPieces{"a",    "é", "猫", " ",  ",", ";", "|", "\"",
                               "\"\"", "#", "'",  "\\", "&", "<", "."};
  std::string text = pick(random, std::array{"x", "\"x"});
  for (int pieces = random() % 6; pieces > 0; --pieces) text += pick(random, kPieces);
  return text + pick(random, std::array{"y", "y\""});
}

// As RFC 4180 has it, in a style drawn at random.
std::string as_table(const std::vector<std::vector<std::string>>& rows, Random& random) {
  const std::string separator = pick(random, std::array{",", ";", "\t"});
  const char* line_end = pick(random, std::array{"\n", "\r\n"});
  const bool quote_all = random() % 2 == 0;
  std::string table = random() % 2 == 0 ? fmt::format("A title{0}{0}", line_end) : "";
  for (std::vector<std::string> row : rows) {
    for (std::string& field : row) {
      if (!quote_all && field.find_first_of(separator + '"') == std::string::npos) continue;
      std::string quoted = "\"";
      for (const char byte : field) quoted.append(byte == '"' ? 2 : 1, byte);
      field = quoted + '"';
    }
    table += fmt::format("{}{}", fmt::join(row, separator), line_end);
  }
  return table;
}

using AnyTable = InputFiles;

TEST_F(AnyTable, GivesBackTheTriplesAndTextsThatWereWritten) {
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    std::vector<std::vector<std::string>> rows{{"id", "subject", "predicate", "object", "text"}};
    for (int id = 1 + random() % 30; id > 0; --id) {
      rows.push_back({std::to_string(id)});
      while (rows.back().size() < 5) rows.back().push_back(awkward_text(random));
    }
    const std::string table = as_table(rows, random);
    std::vector<std::vector<std::string>> read{rows.front()};
    for (const GraphEntry& graph : read_graphs(write("f", table))) {
      const auto& [subject, predicate, object] = graph.triples.at(0);
      read.push_back({graph.id, subject, predicate, object, graph.texts.at(0).text});
    }
    ASSERT_EQ(read, rows) << table;
  }
}

TEST_F(AnyTable, GivesBackTheConceptsAndSentencesThatWereWritten) {
  Random random(3);
  for (int round = 0; round < 300; ++round) {
    std::vector<std::vector<std::string>> rows{{"sentence", "concepts"}};
    for (int set = 1 + random() % 30; set > 0; --set)
      rows.push_back({awkward_text(random), fmt::format("ice cream, w{}", set)});
    const std::string table = as_table(rows, random);
    std::vector<std::vector<std::string>> read{rows.front()};
    for (const ConceptSet& set : read_concept_sets(write("f", table)))
      read.push_back({set.sentences.at(0), fmt::to_string(fmt::join(set.concepts, ", "))});
    ASSERT_EQ(read, rows) << table;
  }
}

}  // namespace
}  // namespace kgtrain
