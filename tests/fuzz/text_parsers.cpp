#include <algorithm>
#include <set>

#include "base/config/config.h"
#include "base/files.h"
#include "base/io/text_input.h"
#include "base/io/utf8.h"
#include "tests/fuzz/parsers.h"
#include "text/datasets/commongen.h"
#include "text/datasets/commonsenseqa.h"
#include "text/datasets/generated_graphs.h"
#include "text/datasets/graph_input.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

void require_text(const std::string& text) {
  require(!text.empty(), "no name or text is empty");
  require(valid_utf8_prefix(text) == text.size(), "names and texts are UTF-8");
}

void read_any_encoding(const fs::path& file) {
  const std::string text = read_text(file);
  require(valid_utf8_prefix(text) == text.size() && text.find('\0') == std::string::npos,
          "the lines are text");
}

void require_sets(const std::vector<ConceptSet>& sets) {
  require(!sets.empty(), "there is a set");
  for (const ConceptSet& set : sets) {
    const std::set distinct(set.concepts.begin(), set.concepts.end());
    require(!distinct.empty() && std::ssize(distinct) <= kMaxConceptsInSet, "a set is within the limit");
    require(distinct.size() == set.concepts.size() && distinct.size() == set.tags.size(),
            "concepts are distinct, with a tag each");
    std::ranges::for_each(set.concepts, require_text);
    std::ranges::for_each(set.sentences, require_text);
  }
}

void read_concepts(const fs::path& file) { require_sets(read_concept_sets(file)); }

void read_concepts_beside_sentences(const fs::path& file) {
  const std::string bytes = read_file(file);
  const std::size_t middle = bytes.size() / 2;
  write_bytes(file, bytes.substr(0, middle));
  write_bytes(file.parent_path() / "sentences", bytes.substr(middle));
  require_sets(read_concept_sets(file, file.parent_path() / "sentences"));
}

void read_triples(const fs::path& file) {
  for (const GraphEntry& graph : read_graphs(file)) {
    const std::int64_t triples = std::ssize(graph.triples);
    require(triples > 0 && triples <= kMaxTriplesInGraph, "a graph is within the limit");
    for (const std::vector<std::string>& names : as_lists(graph.triples))
      std::ranges::for_each(names, require_text);
    for (const auto& [text, order, language] : graph.texts) {
      require_text(text);
      const std::set distinct(order.begin(), order.end());
      require(distinct.size() == order.size() &&
                  std::ranges::all_of(order, [&](int index) { return index >= 0 && index < triples; }),
              "a plan lists distinct triples of its graph");
    }
  }
}

void read_commonsense_qa(const fs::path& file) {
  for (const Question& question : read_questions(file)) {
    require_text(question.stem);
    require(question.answer >= 0 && question.answer < std::ssize(question.choices), "the answer is a choice");
  }
}

void read_extracted_triples(const fs::path& file) {
  for (const std::vector<std::string>& triples : read_generated_graphs(file)) {
    for (const std::string& triple : triples)
      require(valid_utf8_prefix(triple) == triple.size(), "triples are UTF-8");
  }
}

// Takes each key as the first kind that fits it.
void read_keys(const ConfigSection& config) {
  for (const std::string& key : config.keys()) {
    using Read = void (*)(const ConfigSection&, const std::string&);
    for (const Read read : std::initializer_list<Read>{
             [](const ConfigSection& in, const std::string& name) { read_keys(in.section(name)); },
             [](const ConfigSection& in, const std::string& name) { in.number(name, 0); },
             [](const ConfigSection& in, const std::string& name) { in.flag(name, false); },
             [](const ConfigSection& in, const std::string& name) { in.text(name, ""); },
             [](const ConfigSection& in, const std::string& name) { in.texts(name, {}); }}) {
      try {
        read(config, key);
        break;
      } catch (const InputError&) {
        continue;
      }
    }
  }
}

void read_configuration(const fs::path& file) {
  const ConfigSection config = ConfigSection::load(file, {"seed=2", "stages.graph={parts: 3}"});
  read_keys(config);
  require(config.section("stages").section("graph").integer("parts", 0) == 3, "an override wins");
  require(!config.resolved_yaml().empty(), "the values can be written");
}

}  // namespace

std::vector<Parser> text_parsers() {
  const std::string own = "samples/own-data/", seeds = "tests/fuzz/seeds/";
  return {
      {"encodings", {seeds + "utf16.txt", seeds + "members.gz", own + "new-triples.tsv"}, read_any_encoding},
      {"concepts",
       {"samples/demo/concepts.txt", "samples/commongen/commongen.dev.jsonl", own + "sentences.csv",
        seeds + "pairs.tsv", seeds + "keywords.csv", seeds + "gem-commongen.jsonl"},
       read_concepts},
      {"aligned", {seeds + "aligned.txt"}, read_concepts_beside_sentences},
      {"triples",
       {"samples/demo/triples.txt", own + "descriptions.csv", own + "descriptions-dev.jsonl",
        own + "new-triples.tsv", seeds + "graph.nt", seeds + "quoted.csv", seeds + "neo4j.csv"},
       read_triples},
      {"published",
       {seeds + "dart.json", seeds + "gem-webnlg.jsonl", seeds + "datasets-webnlg.jsonl"},
       read_triples},
      {"webnlg", {"samples/webnlg/release/dev/1triples.xml", seeds + "entry.xml"}, read_triples},
      {"questions", {"samples/commonsenseqa/dev.jsonl"}, read_commonsense_qa},
      {"extracted", {seeds + "entry.xml"}, read_extracted_triples},
      {"configuration", {"configs/tiny.yaml", seeds + "aliases.yaml"}, read_configuration}};
}

}  // namespace kgtrain
