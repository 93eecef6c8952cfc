#include "models/weight_import.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "base/error.h"
#include "base/log.h"
#include "hub/weights/weight_file.h"
#include "models/family.h"

namespace kgtrain {
namespace {

class Importer {
 public:
  Importer(const Architecture& model, const Blocks& blocks, const std::filesystem::path& folder,
           RandomKey seed)
      : file_(folder), seed_(seed) {
    const ModelFamily& family = *model.family;
    std::map<std::string, const Parameter*> wanted;
    for (const Block& block : blocks) {
      if (block.holds_adapters()) continue;
      for (const Parameter& parameter : block.parameters()) wanted[parameter.name] = &parameter;
    }
    for (const auto& [published, shape] : file_.shapes()) {
      const std::optional<std::string> name = family.parameter_name(published, model);
      if (family.zero_output_bias != nullptr && published == family.zero_output_bias) {
        require_zero(published);
      } else if (name && wanted.contains(*name)) {
        accept(published, *wanted[*name]);
      } else if (name && !family.allows_surplus_tensors) {
        reject(fmt::format("the model has no place for the tensor {}", published));
      }
    }
    if (model.published_may_be_tied && sources_.contains("shared.weight") &&
        sources_.emplace("lm_head.weight", sources_["shared.weight"]).second) {
      log_info(file_.path().string() + " has no output matrix, so it starts as a copy of the embedding");
    }
    for (const auto& [name, parameter] : wanted) {
      if (!parameter->added && !sources_.contains(name))
        reject(fmt::format("the tensor {} is missing", name));
    }
  }

  void fill(const Parameter& parameter, std::int64_t first, std::span<float> values) const {
    std::int64_t count = 0;
    if (const auto source = sources_.find(parameter.name); source != sources_.end()) {
      count = std::clamp<std::int64_t>(size_of(source->second) - first, 0, std::ssize(values));
      if (count > 0) file_.read(source->second, first, values.first(count));
    }
    parameter.initialise(seed_, first + count, values.subspan(count));
  }

 private:
  [[noreturn]] void reject(const std::string& cause) const {
    throw InputError({{file_.path()}, cause, "check that config.json and the weights are of the same model"});
  }

  std::int64_t size_of(const std::string& published) const {
    return Parameter{.shape = file_.shapes().at(published)}.size();
  }

  std::vector<float> first_values(const std::string& published, std::int64_t most) const {
    std::vector<float> values(std::min(most, size_of(published)));
    file_.read(published, 0, values);
    return values;
  }

  void require_zero(const std::string& published) const {
    if (std::ranges::any_of(first_values(published, size_of(published)),
                            [](float value) { return value != 0; })) {
      reject(fmt::format("{} is not zero, and the model has no output bias", published));
    }
  }

  void accept(const std::string& published, const Parameter& parameter) {
    Shape expected = parameter.shape;
    expected.front() = parameter.published_rows.value_or(expected.front());
    if (file_.shapes().at(published) != expected) {
      reject(fmt::format("{} has the shape {}, not {}", published, file_.shapes().at(published), expected));
    }
    // A sample tells copies of a tied matrix from different matrices.
    constexpr std::int64_t kSample = 1 << 16;
    const auto [source, is_first] = sources_.emplace(parameter.name, published);
    if (!is_first && first_values(published, kSample) != first_values(source->second, kSample)) {
      reject(fmt::format("{} and {} differ, but the model ties them", published, source->second));
    }
  }

  WeightFile file_;
  RandomKey seed_;
  std::map<std::string, std::string> sources_;  // From a parameter's name to the published one.
};

}  // namespace

ParameterSource random_weights(RandomKey seed) {
  return [seed](const Parameter& parameter, std::int64_t first, std::span<float> values) {
    parameter.initialise(seed, first, values);
  };
}

ParameterSource published_weights(const Architecture& model, const Blocks& blocks,
                                  const std::filesystem::path& folder, RandomKey seed) {
  return std::bind_front(&Importer::fill, std::make_shared<Importer>(model, blocks, folder, seed));
}

}  // namespace kgtrain
