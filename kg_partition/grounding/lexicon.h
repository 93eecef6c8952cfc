#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "kg_partition/graph_shard.h"
#include "shards/checkpoint/tensor_file.h"

namespace kgtrain {

// The parts of speech of single words, and their irregular forms.
class Lexicon {
 public:
  // From WordNet's index.{noun,verb,adj,adv}, gzipped or not, and its noun.exc and verb.exc if present; or
  // from a table of words and their parts of speech.
  static Lexicon read(const std::filesystem::path& path);
  // From the /n, /v, /a and /r on the graph's own nodes. Collective.
  static Lexicon of_graph(const GraphShard& graph);

  static Lexicon load(const TensorFileReader& file);
  // What load() reads, by its name in the file. Each is one-dimensional.
  std::map<std::string, Tensor> tensors() const;

  bool empty() const { return tags_.empty(); }
  // The parts of speech that any word of the term has.
  Tags tags(std::string_view term) const;
  // The known nouns and verbs of which `word` may be an inflected form, irregular ones first.
  std::vector<std::string> lemmas(const std::string& word) const;

 private:
  std::unordered_map<std::string, Tags> tags_;
  std::multimap<std::string, std::string> irregular_;
};

}  // namespace kgtrain
