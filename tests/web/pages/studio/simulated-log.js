// The log of a cart-pole that differs from the catalogue's, as a spreadsheet saves it.
const TRUE_PARAMETERS = { "cart.mass": 0.8, "rod1.mass": 0.15, "angle1.damping": 0.004 };
const HEADERS = ["Time (ms)", "Cart (mm)", "Angle (deg)", "Force (N)"];

export async function simulatedLog(engine, { seconds = 12, headers = HEADERS, phase = 0 } = {}) {
  const rig = await engine.loadRig("cart-pole");
  const options = { rig, controller: "manual", parameters: TRUE_PARAMETERS, timeStep: 0.002 };
  const simulation = engine.createSimulation(options);
  const lines = [headers.join(";")];
  while (simulation.time < seconds) {
    const { time, state } = simulation;
    const shake = [2.1, 4.6, 7.3].reduce((sum, rate) => sum + Math.sin(rate * time + phase), 0);
    const force = shake - 25 * state[0] - 6 * state[2];
    const cells = [1000 * time, 1000 * state[0], (180 / Math.PI) * state[1], force];
    lines.push(cells.map((cell) => cell.toFixed(2).replace(".", ",")).join(";"));
    simulation.setInputs([force]);
    simulation.advance(10);
  }
  simulation.dispose();
  return `${lines.join("\r\n")}\r\n`;
}
