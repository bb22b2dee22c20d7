// Fitting a rig to its logs, for web/tools/fit. Each fit has an instance of this module to itself.
#include <emscripten/bind.h>

#include "bindings/tree_description.hpp"
#include "fit/fit.hpp"
#include "fit/stretch.hpp"

namespace furiko::fit {
namespace {

std::vector<Column> columnsFrom(const val& lists) {
  std::vector<Column> columns;
  forEachIn(lists, [&](const val& list) { columns.push_back(numbersFrom(list)); });
  return columns;
}

Experiment experimentFrom(const val& mechanism, const val& logs, const val& units) {
  std::vector<Log> read;
  forEachIn(logs, [&](const val& log) {
    read.push_back(
        {numbersFrom(log["time"]), columnsFrom(log["positions"]), columnsFrom(log["inputs"])});
  });
  return {treeFrom(mechanism),
          std::move(read),
          {vectorFrom(units["positions"]), vectorFrom(units["inputs"])}};
}

val vectorOf(const VectorN& values) { return listOf(values); }

/// A Float64Array for each row.
val seriesOf(const MatrixXd& rows) {
  return listOf(std::views::iota(0, static_cast<int>(rows.rows())), [&](int row) {
    const VectorXd values = rows.row(row);
    return copyOf({values.data(), static_cast<std::size_t>(values.size())});
  });
}

val bodyOf(const BodyDescription& body) {
  const Matrix<3>& I = body.inertia;
  val record = recordOf(
      {{"mass", body.mass},
       {"centre", vectorOf(body.centre)},
       {"inertia", listOf(std::array{I(0, 0), I(1, 1), I(2, 2), I(0, 1), I(0, 2), I(1, 2)})}});
  if (!body.joint) return record;
  const JointDescription& joint = *body.joint;
  record.set("joint", recordOf({{"damping", joint.damping},
                                {"friction", joint.friction},
                                {"armature", joint.armature},
                                {"stiffness", joint.stiffness},
                                {"springRest", joint.springRest}}));
  return record;
}

/// Each column's zero is the cell at which its joint, or its absolute angle, is zero.
val readingOf(const Reading& reading) {
  return recordOf({{"scales", vectorOf(reading.scales)},
                   {"turns", vectorOf(reading.turns)},
                   {"zeros", listOf(reading.offsets,
                                    [&](const VectorN& offsets) {
                                      return vectorOf(reading.toCells(-offsets));
                                    })},
                   {"inputScales", vectorOf(reading.inputScales)},
                   {"inputOffsets", vectorOf(reading.inputOffsets)},
                   {"lag", reading.lag},
                   {"isClipped", reading.isClipped}});
}

Reading readingFrom(const Experiment& experiment, const val& given) {
  Reading reading{.scales = vectorFrom(given["scales"]),
                  .turns = VectorN::Zero(experiment.joints()),
                  .offsets = {},
                  .inputScales = vectorFrom(given["inputScales"]),
                  .inputOffsets = vectorFrom(given["inputOffsets"]),
                  .lag = numberFrom(given, "lag"),
                  .isClipped = true};
  for (int j = 0; j < experiment.joints(); ++j) {
    const Segment& segment = experiment.skeleton.segments()[j];
    reading.parents[j] = segment.parent;
    if (segment.parent >= 0 && given["absolute"][j].isTrue())
      reading.turns[j] = std::rint(segment.placement.axes(2, 2));
  }
  reading.offsets = {-reading.toJoints(vectorFrom(given["zeros"]))};
  return reading;
}

val estimateOf(const Estimate& estimate) {
  return recordOf({{"quantity", estimate.quantity},
                   {"axis", estimate.axis},
                   {"joint", estimate.joint},
                   {"guess", estimate.guess},
                   {"value", estimate.value},
                   {"uncertainty", estimate.uncertainty},
                   {"priorUncertainty", estimate.priorUncertainty}});
}

val errorsOf(const WindowErrors& window) {
  return recordOf({{"log", window.log},
                   {"heldBack", window.isHeldBack},
                   {"from", window.from},
                   {"to", window.to},
                   {"nodes", window.nodes},
                   {"motion", vectorOf(window.motion)},
                   {"before", vectorOf(window.before)},
                   {"after", vectorOf(window.after)},
                   {"leftByLine", vectorOf(window.leftByLine)},
                   {"leftByRig", vectorOf(window.leftByRig)}});
}

val predictionOf(const Prediction& prediction) {
  return recordOf({{"log", prediction.log},
                   {"heldBack", prediction.isHeldBack},
                   {"time", copyOf(prediction.time)},
                   {"measured", seriesOf(prediction.measured)},
                   {"before", seriesOf(prediction.before)},
                   {"after", seriesOf(prediction.after)}});
}

class Session {
 public:
  Session(const val& mechanism, const val& logs, const val& units)
      : experiment_(experimentFrom(mechanism, logs, units)), job_(fitRig(experiment_, result_)) {}

  int blocks() const { return static_cast<int>(experiment_.blocks.size()); }
  bool advance() { return job_.advance(); }
  double share() const { return job_.share(); }

  val result() const {
    const auto& [quantity, joint, deviations] = result_.surprise;
    const auto motorOf = [](const Motor& motor) {
      return recordOf({{"torqueConstant", motor.torqueConstant}, {"resistance", motor.resistance}});
    };
    const auto summaryOf = [&](int j) {
      const ColumnSummary& column = experiment_.columns[j];
      return recordOf({{"noise", column.noise * std::abs(result_.reading.scales[j])},
                       {"wraps", column.traits.period > 0},
                       {"stride", experiment_.strides[j]},
                       {"isWheel", experiment_.layout.joint[j].role == Joint::Role::kFlywheel},
                       {"lowest", result_.assessment.lowest[j]},
                       {"highest", result_.assessment.highest[j]}});
    };
    return recordOf(
        {{"bodies", listOf(result_.rig.bodies, bodyOf)},
         {"motors", listOf(result_.rig.motors, motorOf)},
         {"reading", readingOf(result_.reading)},
         {"joints", listOf(std::views::iota(0, experiment_.joints()), summaryOf)},
         {"estimates", listOf(result_.estimates, estimateOf)},
         {"windows", listOf(result_.assessment.windows, errorsOf)},
         {"plotted", listOf(result_.assessment.plotted, predictionOf)},
         {"horizon", result_.horizon},
         {"period", 2 * kPi / experiment_.fastest},
         {"surprise",
          recordOf({{"quantity", quantity}, {"joint", joint}, {"deviations", deviations}})},
         {"unsureJoint", result_.unsureJoint}});
  }

  /// A stretch of the first log in the rig's terms, and the state at the start of each window.
  val motion(const val& givenReading, double from, double to, double window) const {
    const Model model =
        modelOf(experiment_, experiment_.guess, readingFrom(experiment_, givenReading));
    const Stretch motion = stretchOf(experiment_, model, from, to, window);
    return recordOf({{"times", copyOf(motion.time)},
                     {"positions", seriesOf(motion.positions)},
                     {"rates", seriesOf(motion.rates)},
                     {"inputs", seriesOf(motion.inputs)},
                     {"starts", listOf(motion.starts, vectorOf)}});
  }

 private:
  Experiment experiment_;
  Result result_;
  Job job_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(fit) {
  emscripten::class_<Session>("Session")
      .constructor<const val&, const val&, const val&>()
      .function("blocks", &Session::blocks)
      .function("advance", &Session::advance)
      .function("share", &Session::share)
      .function("result", &Session::result)
      .function("motion", &Session::motion);
}

}  // namespace furiko::fit
