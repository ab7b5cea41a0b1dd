from statistics import fmean, stdev


def mean_interval(values):
    """Return a mean and the ends of its 95% interval."""
    mean, margin = fmean(values), 1.96 * stdev(values) / len(values) ** 0.5
    return mean, mean - margin, mean + margin
