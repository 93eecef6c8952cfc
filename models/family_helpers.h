#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hub/config_json.h"
#include "models/architecture.h"

// What several families' family.cpp have in common.
namespace kgtrain {

// The published indices of the layers to keep, which are `change` many: the first, the last, and evenly
// between. Sets the configuration's `key` to that number. `stack` is encoder or decoder.
std::vector<std::int64_t> kept_layers(ConfigJson& config, const std::string& key, std::int64_t published,
                                      std::optional<std::int64_t> change, std::string_view stack);

Activation activation_named(const ConfigJson& config, const std::string& name);

// A tensor of the layers that are named PREFIX0 and so on, with its kept layer's number; empty if the layer
// is not kept. Any other name is returned as it is.
std::optional<std::string> renumbered(std::string published, const std::string& prefix,
                                      const StackShape& stack);

// ModelFamily::parameter_name for an encoder and a decoder whose layers are named `encoder.LAYERS.0` and so
// on. It maps the copies of a tied embedding to one name, numbers the kept layers anew and leaves out the
// others.
std::optional<std::string> seq2seq_parameter_name(std::string published, std::string_view layers,
                                                  const Architecture& model);

}  // namespace kgtrain
