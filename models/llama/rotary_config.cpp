#include "models/llama/rotary_config.h"

#include <algorithm>
#include <numbers>

namespace kgtrain {

std::vector<float> read_rotary_frequencies(const ConfigJson& config, std::int64_t head_width) {
  const ConfigJson rope = config.section(config.has("rope_scaling") ? "rope_scaling" : "rope_parameters");
  const auto type = rope.get<std::string>("rope_type", rope.get<std::string>("type", "default"));
  if (type != "default" && type != "llama3")
    config.reject(fmt::format("the rope type '{}' is not supported", type),
                  "use a model with default or llama3");
  if (head_width % 2 != 0 ||
      rope.get<double>("partial_rotary_factor", config.get<double>("partial_rotary_factor", 1)) != 1)
    config.reject("rotary positions on a part of each head are not supported", "use another model");
  const auto theta = rope.get<float>("rope_theta", config.get<float>("rope_theta", 10000));
  if (theta <= 0) config.reject("'rope_theta' is not positive");

  // In fp32, as in Transformers.
  std::vector<float> frequencies;
  for (std::int64_t column = 0; column < head_width; column += 2)
    frequencies.push_back(1 / std::pow(theta, static_cast<float>(column) / static_cast<float>(head_width)));
  if (type == "default") return frequencies;

  // Pairs that turned seldom within the first context slow down by `factor`, those that turned often stay,
  // and the others blend.
  const auto factor = rope.get<double>("factor");
  const auto low = rope.get<double>("low_freq_factor");
  const auto high = rope.get<double>("high_freq_factor");
  if (factor < 1 || high <= low) config.reject("the factors of Llama 3's rope scaling are impossible");
  const double context = rope.size("original_max_position_embeddings");
  for (float& frequency : frequencies) {
    const double turns = context * frequency / (2 * std::numbers::pi);
    frequency *=
        static_cast<float>(std::lerp(1 / factor, 1.0, std::clamp((turns - low) / (high - low), 0.0, 1.0)));
  }
  return frequencies;
}

}  // namespace kgtrain
