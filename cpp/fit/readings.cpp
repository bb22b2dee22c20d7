#include "fit/readings.hpp"

#include <map>

#include "fit/balance.hpp"
#include "fit/units.hpp"

namespace furiko::fit {
namespace {

constexpr std::size_t kMostCandidates = 10;
constexpr double kTie = 1e-3;  ///< A penalty that only settles what the logs leave open

/// A way to place a joint's zero: what is taken to be `turn` from the joint's rest.
struct Zero {
  enum Anchor { kLogsZero, kMeanOfAll, kMeanOfEach, kStartOfEach };

  Anchor anchor;
  double turn = 0;
};

/// Slides have only the first four.
constexpr std::array<Zero, 11> kZeros{{{Zero::kLogsZero},
                                       {Zero::kMeanOfAll},
                                       {Zero::kMeanOfEach},
                                       {Zero::kStartOfEach},
                                       {Zero::kLogsZero, kPi},
                                       {Zero::kMeanOfAll, kPi},
                                       {Zero::kMeanOfEach, kPi},
                                       {Zero::kLogsZero, kPi / 2},
                                       {Zero::kLogsZero, -kPi / 2},
                                       {Zero::kMeanOfAll, kPi / 2},
                                       {Zero::kMeanOfAll, -kPi / 2}}};

struct Choices {
  bool isAbsolute = false;
  int lag = 0;
  std::array<int, kMostJoints> unit{};
  std::array<bool, kMostJoints> isReversed{};
  std::array<int, kMostJoints> zero{};

  auto operator<=>(const Choices&) const = default;
};

/// Coordinate descent over the choices, which remembers every score.
class Search {
 public:
  Search(const Experiment& experiment, bool mayBeRare)
      : experiment_(experiment), balance_(experiment), rest_(experiment.skeleton.hanging()) {
    turns_ = VectorN::Zero(experiment.joints());
    for (int j = 0; j < experiment.joints(); ++j) {
      units_.push_back(unitsFor(experiment, j, mayBeRare));
      const Segment& segment = experiment.skeleton.segments()[j];
      if (segment.parent < 0 || !isHinge(j) || !isHinge(segment.parent)) continue;
      const double alignment = segment.placement.axes(2, 2);
      if (std::abs(alignment) > 0.999) turns_[j] = std::rint(alignment);
    }
  }

  std::vector<Choices> starts() const {
    std::vector<Choices> all;
    for (int absolute = 0; absolute <= (turns_.isZero() ? 0 : 1); ++absolute) {
      for (const int zero : {0, 1}) {
        for (const bool alternates : {false, true}) {
          Choices choices{.isAbsolute = absolute == 1};
          for (int j = 0; j < experiment_.joints(); ++j) {
            choices.zero[j] = experiment_.isLink(j) ? zero : 0;
            choices.isReversed[j] = alternates && j % 2 == 1;
            choices.unit[j] = firstUnit(j, alternates == (zero == 0) ? 0.5 : 3);
          }
          all.push_back(choices);
        }
      }
    }
    return all;
  }

  /// Tries what the columns may share: one unit for all hinges, and the lag.
  Choices improveShared(Choices best) {
    const Choices from = best;
    for (int joint = 0; joint < experiment_.joints(); ++joint) {
      for (const Unit& unit : units_[joint]) {
        Choices next = from;
        for (int j = 0; j < experiment_.joints() && isHinge(joint); ++j) {
          const auto same = std::ranges::find(units_[j], unit.scale, &Unit::scale);
          if (isHinge(j) && same != units_[j].end())
            next.unit[j] = static_cast<int>(same - units_[j].begin());
        }
        keepBetter(best, next);
      }
    }
    for (int lag = 0; lag < std::ssize(Balance::kLags) && experiment_.isDriven; ++lag) {
      Choices next = best;
      next.lag = lag;
      keepBetter(best, next);
    }
    return best;
  }

  Choices improveJoint(Choices best, int j) {
    for (const bool isReversed : {false, true}) {
      Choices next = best;
      next.isReversed[j] = isReversed;
      keepBetter(best, bestZero(bestUnit(bestZero(next, j), j), j));
    }
    return best;
  }

  double scoreOf(const Choices& choices) {
    auto [place, isNew] = scores_.try_emplace(choices);
    if (isNew) {
      const Candidate candidate = candidateOf(choices);
      place->second = candidate.error + candidate.penalty;
    }
    return place->second;
  }

  std::vector<Candidate> shortList() {
    std::vector<std::pair<double, Choices>> ranked;
    ranked.reserve(scores_.size());
    for (const auto& [choices, score] : scores_) ranked.emplace_back(score, choices);
    std::ranges::sort(ranked);
    std::vector<Candidate> list;
    std::vector<Reading> seen;
    for (const auto& [score, choices] : ranked) {
      // By this score the right reading may trail the best, but not by a factor of 3 a joint.
      if (list.size() == kMostCandidates || score > ranked[0].first + experiment_.joints()) break;
      const Reading reading = placed(choices).reading;
      const auto isLike = [&](const Reading& other) {
        return firstDifference(experiment_, reading, other) < 0;
      };
      if (std::ranges::any_of(seen, isLike)) continue;
      seen.push_back(reading);
      const Candidate candidate = candidateOf(unmirrored(choices));
      const auto isKnown = [&](const Candidate& other) {
        return std::abs(other.error - candidate.error) < 1e-7 ||
               firstDifference(experiment_, candidate.reading, other.reading) < 0;
      };
      if (std::ranges::none_of(list, isKnown)) list.push_back(candidate);
    }
    return list;
  }

 private:
  bool isHinge(int joint) const { return experiment_.layout.joint[joint].isHinge; }

  /// Where a column may have any scale, the one by which it spans about that many strides.
  int firstUnit(int j, double strides) const {
    if (!units_[j].back().isFree) return 0;
    const double wanted = strides * experiment_.strides[j] / experiment_.columns[j].span;
    const auto distance = [&](const Unit& unit) { return std::abs(std::log(unit.scale / wanted)); };
    return static_cast<int>(std::ranges::min_element(units_[j], {}, distance) - units_[j].begin());
  }

  void keepBetter(Choices& best, const Choices& next) {
    if (scoreOf(next) < scoreOf(best)) best = next;
  }

  Choices bestUnit(Choices best, int j) {
    Choices next = best;
    for (next.unit[j] = 0; next.unit[j] < std::ssize(units_[j]); ++next.unit[j])
      keepBetter(best, next);
    return best;
  }

  Choices bestZero(Choices best, int j) {
    if (experiment_.layout.joint[j].isCyclic) return best;
    Choices next = best;
    for (next.zero[j] = 0; next.zero[j] < (isHinge(j) ? std::ssize(kZeros) : 4); ++next.zero[j]) {
      const bool isRepeat =
          kZeros[next.zero[j]].anchor == Zero::kMeanOfEach && experiment_.logs() == 1;
      if (!isRepeat) keepBetter(best, next);
    }
    return best;
  }

  /// The mirror image, if the first column is reversed and that image does about as well.
  Choices unmirrored(const Choices& choices) {
    if (!choices.isReversed[0]) return choices;
    Choices image = choices;
    for (int j = 0; j < experiment_.joints(); ++j) image.isReversed[j] = !choices.isReversed[j];
    for (int j = 0; j < experiment_.joints(); ++j) image = bestZero(image, j);
    return scoreOf(image) < scoreOf(choices) + 0.05 ? image : choices;
  }

  /// Of a joint without its offset, in one log or with −1 in all. A free hinge's is circular.
  double meanOf(const Reading& reading, int joint, int log, bool isCircular) const {
    double x = 0;
    double y = 0;
    for (const Balance::Instant& instant : balance_.instants()) {
      if (log >= 0 && instant.log != log) continue;
      const double position = reading.toJoints(instant.motion.positions)[joint];
      x += isCircular ? std::cos(position) : 1;
      y += isCircular ? std::sin(position) : position;
    }
    if (x == 0) return 0;
    return isCircular ? std::atan2(y, x) : y / x;
  }

  /// Sets a joint's offsets, and gives the penalty.
  double placeZero(Reading& reading, int j, const Zero& zero) const {
    const Joint& joint = experiment_.layout.joint[j];
    double penalty = static_cast<int>(zero.anchor) * kTie;
    // A beam upside down, with its ball's sign reversed, moves just the same.
    if (zero.turn != 0 && !experiment_.isLink(j)) penalty += 5 * kUnusual;
    for (int log = 0; log < experiment_.logs(); ++log) {
      const double start = reading.toJoints(experiment_.tracks[log].positions().col(0))[j];
      double& offset = reading.offsets[log][j];
      offset = zero.turn;
      if (zero.anchor == Zero::kStartOfEach) {
        offset += rest_[j] - start;
      } else if (zero.anchor != Zero::kLogsZero) {
        const int own = zero.anchor == Zero::kMeanOfEach ? log : -1;
        offset += rest_[j] - meanOf(reading, j, own, joint.isPeriodic());
      }
      if (joint.isCyclic) continue;
      double away =
          (joint.isPeriodic() ? start : meanOf(reading, j, log, false)) + offset - rest_[j];
      if (joint.isHinge) {
        // Whole turns, such that a link that stands is at +π.
        const double turns = 2 * kPi * std::rint((away - 0.5) / (2 * kPi));
        offset -= turns;
        away -= turns;
      }
      // The dynamics may not care where a cart is, but its rail or its spring does.
      const double half = std::abs(reading.scales[j]) * experiment_.columns[j].span / 2;
      const double room = joint.hasSpring ? half : 1.05 * joint.halfRange() - half;
      if (!experiment_.isLink(j) && std::abs(away) > std::abs(room))
        penalty += 5 * kUnusual / experiment_.logs();
    }
    return penalty;
  }

  /// All but what the score gives.
  Candidate placed(const Choices& choices) const {
    const int joints = experiment_.joints();
    const VectorN zeros = VectorN::Zero(joints);
    Candidate candidate{{.scales = zeros,
                         .turns = choices.isAbsolute ? turns_ : zeros,
                         .offsets = std::vector<VectorN>(experiment_.logs(), zeros),
                         .inputScales = VectorN::Ones(experiment_.motors()),
                         .inputOffsets = VectorN::Zero(experiment_.motors()),
                         .lag = Balance::kLags[choices.lag]}};
    for (int j = 0; j < joints; ++j) {
      const Unit& unit = units_[j][choices.unit[j]];
      candidate.reading.parents[j] = experiment_.skeleton.segments()[j].parent;
      candidate.reading.scales[j] = choices.isReversed[j] ? -unit.scale : unit.scale;
      candidate.isScaleFree[j] = unit.isFree;
      candidate.penalty += unit.penalty + (choices.isReversed[j] ? kTie / (j + 1) : 0);
    }
    for (int j = 0; j < joints; ++j) {
      candidate.penalty += placeZero(candidate.reading, j, kZeros[choices.zero[j]]);
    }
    return candidate;
  }

  /// A column that keeps one sign, as a duty cycle does, has its zero near its mean.
  double inputZero(int motor) const {
    Column cells;
    for (const Balance::Instant& instant : balance_.instants())
      cells.push_back(instant.inputs[0][motor]);
    const auto [low, high] = std::ranges::minmax(cells);
    return low * high > 0 ? quantile(cells, 0.5) : 0;
  }

  Candidate candidateOf(const Choices& choices) const {
    Candidate candidate = placed(choices);
    const Balance::Score score = balance_.score(candidate.reading, choices.lag);
    candidate.error = score.error;
    for (int m = 0; m < experiment_.motors(); ++m) {
      const double stated = experiment_.units.inputs[m];
      const double found = score.inputScales[m];
      const bool isSi = stated == kUnstated && passesForSi(experiment_.layout.motor[m], found);
      const bool isFree = stated <= 0 && !isSi;
      candidate.isInputScaleFree[m] = isFree;
      if (isFree && stated == kUnstated) candidate.penalty += 2 * kUnusual;
      candidate.reading.inputScales[m] = isFree ? found : std::copysign(isSi ? 1 : stated, found);
      if (isFree) candidate.reading.inputOffsets[m] = -found * inputZero(m);
    }
    return candidate;
  }

  const Experiment& experiment_;
  Balance balance_;
  VectorN rest_;
  VectorN turns_;  ///< Of a reading whose angles are absolute
  std::vector<std::vector<Unit>> units_;
  std::map<Choices, double> scores_;
};

}  // namespace

Job findReadings(const Experiment& experiment, bool mayBeRare, std::vector<Candidate>& found) {
  Search search(experiment, mayBeRare);
  const std::vector<Choices> starts = search.starts();
  for (std::size_t i = 0; i < starts.size(); ++i) {
    Choices choices = starts[i];
    for (bool hasMoved = true; hasMoved;) {
      const Choices before = choices;
      // While signs are wrong, a unit that makes the swings tiny may score best, and then stick.
      if (i % 4 < 2) choices = search.improveShared(choices);
      for (int j = 0; j < experiment.joints(); ++j) {
        choices = search.improveJoint(choices, j);
        co_yield static_cast<double>(i) / static_cast<double>(starts.size());
      }
      choices = search.improveShared(choices);
      hasMoved = choices != before;
    }
  }
  found = search.shortList();
}

int firstDifference(const Experiment& experiment, const Reading& a, const Reading& b) {
  for (int j = 0; j < experiment.joints(); ++j) {
    const double ratio = a.scales[j] / b.scales[j];
    if (ratio < 1 / 1.3 || ratio > 1.3 || a.turns[j] != b.turns[j]) return j;
    for (const Block& block : spread(experiment.blocks, 8)) {
      const auto [log, first, last] = block.window;
      const VectorN cells = experiment.tracks[log].positions().col(first);
      const double apart = a.positionsOf(log, cells)[j] - b.positionsOf(log, cells)[j];
      const bool isHinge = experiment.layout.joint[j].isHinge;
      if (isHinge && std::abs(wrapped(apart)) > 0.7) return j;
    }
  }
  return -1;
}

}  // namespace furiko::fit
