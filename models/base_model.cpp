#include "models/base_model.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/files.h"
#include "hub/hub.h"
#include "hub/weights/weight_file.h"
#include "hub/weights/weight_index.h"
#include "models/weight_import.h"

namespace kgtrain {
namespace {

std::string digest_of_weights(const std::filesystem::path& folder) {
  std::string hashes;
  for (const std::string& shard : weight_shards(WeightFile(folder).path()))
    hashes += hash_of_file(folder / shard);
  return hash_of_bytes(hashes);
}

// The model's shapes again, with the published layers and rows that they stand for.
Architecture cut_from(const std::filesystem::path& folder, const Architecture& model) {
  ArchitectureChanges changes{
      .decoder_layers = model.decoder.layers(), .least_vocabulary = model.vocabulary, .graph = model.graph};
  if (!model.is_decoder_only()) changes.encoder_layers = model.encoder.layers();
  return read_architecture(folder, changes);
}

}  // namespace

BaseModel identify_base(Group& world, const std::string& model, bool pretrained, const LowRank& lora,
                        std::uint64_t seed) {
  const std::string name = world.broadcast([&] {
    return std::filesystem::is_directory(model)
               ? std::filesystem::canonical(model).string()
               : fmt::format("{}@{}", model.substr(0, model.find('@')), model_commit(model));
  });
  const std::string digest = world.broadcast(
      [&] { return pretrained ? digest_of_weights(find_model(model, ModelFiles::kAll)) : ""; });
  return {lora, name, digest, seed};
}

std::filesystem::path find_base(const BaseModel& base) {
  if (!base.is_pretrained()) return {};
  constexpr const char* kRemedy = "put that model back, or give its folder with --base";
  if (std::filesystem::path(base.name).is_absolute() && !std::filesystem::is_directory(base.name))
    throw InputError({{base.name}, "the adapters were trained on the model that was here", kRemedy});
  std::filesystem::path folder = find_model(base.name, ModelFiles::kAll);
  if (digest_of_weights(folder) != base.digest)
    throw InputError({{folder}, "these are not the weights that the adapters were trained on", kRemedy});
  return folder;
}

ParameterSource base_weights(const BaseModel& base, const std::filesystem::path& folder,
                             const Seq2Seq& model) {
  const RandomKey seed = RandomKey(base.seed).with("base");
  if (!base.is_pretrained()) return random_weights(seed);
  return published_weights(cut_from(folder, model.architecture()), model.blocks(), folder, seed);
}

bool is_whole_base(const BaseModel& base, const std::filesystem::path& folder, const Architecture& model) {
  if (!base.is_pretrained()) return false;
  const Architecture published = read_architecture(folder);
  return published.vocabulary == model.vocabulary && published.encoder.layers() == model.encoder.layers() &&
         published.decoder.layers() == model.decoder.layers();
}

}  // namespace kgtrain
