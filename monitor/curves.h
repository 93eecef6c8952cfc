#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "monitor/logs/run_files.h"

namespace kgtrain {

// The lines of metrics.jsonl as a curve for each field. However long a run is, a curve has a bounded number
// of points, each the mean of as many consecutive lines as it takes.
class Curves {
 public:
  // `most_points` is even.
  explicit Curves(std::size_t most_points) : most_points_(most_points) {}

  void add(const JsonLine& line);
  // {"FIELD": [[step, value], ...], ...}
  JsonLine json() const;

 private:
  struct Point {
    double steps = 0;  // Sums over its lines.
    double values = 0;
    std::int64_t lines = 0;
  };
  struct Curve {
    std::vector<Point> points;
    std::int64_t lines_per_point = 1;
  };

  void extend(Curve& curve, double step, double value) const;

  std::size_t most_points_;
  std::map<std::string, Curve> curves_;
};

}  // namespace kgtrain
