#pragma once

#include <nlohmann/json_fwd.hpp>

#include "text/tables/columns.h"

namespace kgtrain {

inline const Column kTextColumn{.role = "text",
                                .labels = {"target", "scene", "texts", "text", "sentence", "sentences",
                                           "output", "reference", "references"},
                                .is_list = true};

// Rewrites a row of GEM, DART or Hugging Face's WebNLG with plain keys: `triples`, `texts` and `lang`. Leaves
// any other object as it is.
void flatten_published_row(nlohmann::json& row);

}  // namespace kgtrain
