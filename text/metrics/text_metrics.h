#pragma once

#include <filesystem>

#include "text/metrics/metric.h"

// The metrics of the WebNLG 2020 challenge, as it computes them; docs/scoring.md has the definitions.
namespace kgtrain {

Metric bleu(const Segments& segments);
Metric chrf_plus_plus(const Segments& segments);
Metric ter(const Segments& segments);
// Runs the official program, meteor-1.5.jar, with `java`.
Metric meteor(const Segments& segments, const std::filesystem::path& jar);

}  // namespace kgtrain
