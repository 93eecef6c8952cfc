#include "kg_partition/embedding/vector_export.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <optional>

#include "base/files.h"
#include "base/log.h"
#include "base/staged_folder.h"
#include "kg_partition/embedding/vector_file.h"
#include "shards/checkpoint/string_tensors.h"
#include "text/name_merges.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr const char* kExportFile = "embeddings.h5";
constexpr std::int64_t kRowsAtOnce = 1024;

void write_tables(Group& world, const fs::path& transe_folder, const fs::path& path) {
  const StoredVectors stored(world, transe_folder);
  std::vector<std::string> names;
  for (const NodeId node : stored.rows.own_nodes()) names.push_back(stored.graph.name(node));
  const Tensor name_bytes = lines_to_tensor(names);
  const std::vector<std::int64_t> sizes = world.all_gather(name_bytes.numel());

  std::vector<std::string> relations;
  for (std::size_t relation = 0; relation < stored.trained_relations.size(); ++relation) {
    if (stored.trained_relations[relation] != 0) relations.push_back(stored.graph.relations()[relation]);
  }
  const Tensor relation_vectors =
      stored.file.read("relations/vectors")
          .index_select(0, to_tensor(stored.trained_relations).nonzero().flatten());
  write_tensor_file(
      world, path,
      {logical_rows("entities/vectors", stored.own_entities(), stored.rows.first_row(),
                    std::ssize(stored.rows.nodes())),
       logical_rows("entities/names", name_bytes, std::reduce(sizes.begin(), sizes.begin() + world.rank()),
                    std::reduce(sizes.begin(), sizes.end())),
       logical_replica("relations/vectors", relation_vectors, world),
       logical_replica("relations/names", lines_to_tensor(relations), world)});
}

void write_text(const TensorFileReader& tables, const std::string& table, const fs::path& staged,
                const fs::path& folder) {
  const std::vector<std::string> names = tensor_to_lines(tables.read(table + "/names"));
  const std::int64_t width = tables.shape(table + "/vectors").at(1);
  const fs::path path = folder / (table + ".txt");
  File file(staged / path.filename(), File::Mode::kCreate);
  std::string text = fmt::format("{} {}\n", names.size(), width);
  std::int64_t respelled = 0;
  NameMerges merges;
  for (std::int64_t first = 0; first < std::ssize(names); first += kRowsAtOnce) {
    const Tensor rows =
        tables.read_rows(table + "/vectors", first, std::min(first + kRowsAtOnce, std::ssize(names)));
    for (std::int64_t row = 0; row < rows.size(0); ++row) {
      const std::string word = fmt::to_string(fmt::join(split_words(names[first + row]), "_"));
      merges.add(word, names[first + row]);
      respelled += word != names[first + row] ? 1 : 0;
      fmt::format_to(std::back_inserter(text), "{} {}\n", word,
                     fmt::join(elements<float>(rows).subspan(row * width, width), " "));
    }
    file.write_at(file.size(), std::as_bytes(std::span(text)));
    text.clear();
  }
  file.sync();
  log_count(path, respelled, "names written with _ for their spaces");
  merges.warn(path, "writing _ for spaces", "embeddings.h5 keeps them apart");
  log_info(fmt::format("wrote {} {} to {}", names.size(), table, path.string()));
}

}  // namespace

void export_vectors(Group& world, const fs::path& transe_folder, const fs::path& folder) {
  std::optional<StagedFolder> staging;
  const fs::path staged = world.broadcast([&] { return staging.emplace(folder).path().string(); });
  write_tables(world, transe_folder, staged / kExportFile);
  if (!staging) return;
  for (const char* table : {"entities", "relations"})
    write_text(TensorFileReader(staged / kExportFile), table, staged, folder);
  staging->commit(kExportFile);
  log_info(fmt::format("wrote both to {}", (folder / kExportFile).string()));
}

}  // namespace kgtrain
