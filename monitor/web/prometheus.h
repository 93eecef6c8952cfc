#pragma once

#include <string>

#include "monitor/logs/run_files.h"

namespace kgtrain {

// A StatusBoard's status in Prometheus's text format.
std::string prometheus_text(const JsonLine& status);

}  // namespace kgtrain
