#include <algorithm>
#include <cmath>

#include "base/files.h"
#include "kg_partition/grounding/lexicon.h"
#include "kg_partition/grounding/vector_input.h"
#include "kg_partition/grounding/word_vectors.h"
#include "kg_partition/read/graph_reader.h"
#include "tests/fuzz/parsers.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

void read_any_graph(const fs::path& file) { check_graph({.file = file}); }

void read_weighted_columns(const fs::path& file) {
  check_graph(
      {.file = file, .columns = {"head", "relation", "tail", "weight"}, .names = "exact", .min_weight = 0.5});
}

// The bytes are three files, with a form feed between them.
void read_openke(const fs::path& file) {
  std::string rest = read_file(file);
  for (const char* name : {"entity2id.txt", "relation2id.txt", "train2id.txt"}) {
    const std::size_t end = std::min(rest.find('\f'), rest.size());
    write_bytes(file.parent_path() / name, rest.substr(0, end));
    rest.erase(0, end + 1);
  }
  check_graph({.file = file.parent_path() / "train2id.txt"});
}

void read_vectors(const fs::path& file) {
  const WordVectors vectors = WordVectors::read_text(file);
  read_vector_rows(file, [&](std::string_view word, std::span<const float> values) {
    require(std::ssize(values) == vectors.width(), "vectors are of one width");
    double squares = 0;
    for (const float value : vectors.of_term(term_of(word))) squares += value * value;
    require(squares == 0 || std::abs(squares - 1) < 1e-3, "a word's vector has unit length, or none");
  });
}

void read_lexicon_table(const fs::path& file) { Lexicon::read(file).lemmas("berries"); }

void read_wordnet(const fs::path& file) {
  for (const char* name : {"index.noun", "index.verb", "index.adj", "index.adv", "noun.exc"})
    write_bytes(file.parent_path() / name, read_file(file));
  Lexicon::read(file.parent_path()).lemmas("berries");
}

}  // namespace

std::vector<Parser> graph_parsers() {
  const std::string own = "samples/own-data/", seeds = "tests/fuzz/seeds/";
  return {{"graph",
           {own + "graph.csv", own + "new-triples.tsv", seeds + "assertions.csv", seeds + "graph.nt",
            seeds + "graph.jsonl", seeds + "weighted.txt", seeds + "everything.ttl"},
           read_any_graph},
          {"columns", {seeds + "weighted.txt"}, read_weighted_columns},
          {"openke", {seeds + "openke.txt"}, read_openke},
          {"vectors", {own + "vectors.tsv", seeds + "word2vec.txt", seeds + "vectors.jsonl"}, read_vectors},
          {"lexicon", {seeds + "lexicon.csv"}, read_lexicon_table},
          {"wordnet", {"samples/wordnet/index.adv"}, read_wordnet}};
}

}  // namespace kgtrain
