import { describe, expect, test } from 'vitest';
import { finiteCorrection, studentQuantile, wilsonInterval } from '../../src/shared/stats/intervals.ts';
import { PythonRandom } from '../../src/shared/stats/python-random.ts';

describe("the generator draws what CPython's random.sample draws", () => {
  test.each([
    [0, 10, [6, 9, 0]],
    [42, 30, [20, 3, 0, 23, 8, 7, 24, 4]],
    [7, 6, [2, 1, 3, 5, 0, 4]],
    [2 ** 40 + 5, 100, [64, 66, 34, 84]],
  ])('from seed %d and a population of %d', (seed, population, drawn) => {
    expect(new PythonRandom(seed).sample(population, drawn.length)).toEqual(drawn);
  });

  test("for the first two items of lm-evaluation-harness's GSM8K", () => {
    const random = new PythonRandom(1234);
    expect([random.sample(7473, 5), random.sample(7473, 5)]).toEqual([
      [6374, 3610, 957, 61, 742],
      [7462, 6610, 4769, 286, 5501],
    ]);
  });

  test('after its state has been renewed several times', () => {
    const random = new PythonRandom(5);
    for (let draw = 0; draw < 400; draw++) random.sample(1000, 5);
    expect(random.sample(1000, 3)).toEqual([312, 264, 464]);
  });
});

describe('intervals agree with SciPy', () => {
  test.each([
    [60, 100, 0.5178095064343315, 0.6769219494090335],
    [0, 20, 0, 0.11915783736096448],
    [199, 200, 0.9779025635562981, 0.9988837473954739],
  ])("Wilson's, for %d of %d", (right, size, low, high) => {
    expect(wilsonInterval(right / size, size)).toEqual([expect.closeTo(low, 12), expect.closeTo(high, 12)]);
  });

  test.each([
    [3, 2.3533634348018233],
    [5, 2.0150483733330233],
    [30, 1.697260886593957],
  ])("Student's t, at %d degrees of freedom", (degrees, quantile) => {
    expect(Math.abs(studentQuantile(degrees) - quantile)).toBeLessThan(0.002);
  });

  test('the finite-population correction runs from 1 for one item to 0 for all', () => {
    expect([finiteCorrection(1, 101), finiteCorrection(51, 101), finiteCorrection(101, 101)]).toEqual([1, 0.5, 0]);
  });
});
