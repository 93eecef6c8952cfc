#include "launch/generator_options.h"

#include "inference/generator.h"

namespace kgtrain {

StageManifest GeneratorOptions::manifest() const { return read_stage_manifest(stage_of_model(model)); }

GenerationRequest GeneratorOptions::checked_request() const {
  if (precision == "int8" && (device == "cuda" || sharding == "parameters"))
    throw InputError({.cause = "int8 runs on the CPU, with all weights on every rank",
                      .remedy = "leave out --device and --sharding, or choose another --precision"});
  GenerationRequest request = search;
  if (max_tokens > 0) request.max_tokens = max_tokens;
  request.name_of = [](std::string member) {
    std::ranges::replace(member, '_', '-');
    return "--" + member;
  };
  const StageManifest stored = manifest();
  checked_search(request, stored, read_architecture(model_folder(stage_of_model(model))));
  return request;
}

std::unique_ptr<Generator> GeneratorOptions::load(Group& world) const {
  const bool int8 = precision == "int8";
  return std::make_unique<Generator>(
      world, stage_of_model(model),
      set_up_compute(world, int8 ? "cpu" : device, int8 ? "auto" : precision,
                     exact.value_or(manifest().exact)),
      LoadOptions{.sharding = sharding == "parameters" ? Sharding::kParameters : Sharding::kNone,
                  .base = base,
                  .int8 = int8});
}

}  // namespace kgtrain
