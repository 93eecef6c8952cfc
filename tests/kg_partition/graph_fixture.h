#pragma once

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/keyed_random.h"
#include "kg_partition/graph_file.h"
#include "kg_partition/graph_shard.h"
#include "kg_partition/read/graph_reader.h"
#include "tests/support/shared_folder.h"

namespace kgtrain {

// Collective.
inline std::filesystem::path write_shared(const std::filesystem::path& file, const std::string& text) {
  if (test_world().rank() == 0) {
    create_folder(file.parent_path());
    replace_file(file, text);
  }
  test_world().barrier();
  return file;
}

// On every rank. Collective.
inline WholeGraph read_alone(const GraphSource& source) {
  return read_graph(*test_world().split(test_world().rank()), source);
}

// Low numbers are drawn far more often, which makes hubs.
inline std::string skewed_name(RandomKey key, std::int64_t draw, int nodes) {
  const double uniform = key.uniform(draw);
  return fmt::format("n{}", static_cast<int>(uniform * uniform * uniform * nodes));
}

// Lines of head, relation, tail and weight, among them parallel edges, repeats and self-loops.
inline std::string random_triples(std::uint64_t seed, int nodes, int lines) {
  std::string text;
  for (int line = 0; line < lines; ++line) {
    const RandomKey key = RandomKey(seed).with(line);
    text += fmt::format("{}\tR{}\t{}\t{}\n", skewed_name(key, 0, nodes), key.below(4, 1),
                        skewed_name(key, 2, nodes), 1 + key.below(3, 3));
  }
  return text;
}

// A graph stage's folder, FOLDER/graph, made from weighted triples. Collective.
struct StoredGraph {
  StoredGraph(const std::string& triples, const std::string& partitioner)
      : source{.file = write_shared(run.path() / "graph/triples.tsv", triples),
               .columns = {"head", "relation", "tail", "weight"}},
        whole(read_alone(source)) {
    build_graph(test_world(), source, {.partitioner = partitioner}, folder);
  }

  SharedFolder run;
  std::filesystem::path folder = run.path() / "graph";
  GraphSource source;
  WholeGraph whole;
};

}  // namespace kgtrain
