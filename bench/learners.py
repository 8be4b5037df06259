"""scikit-learn's side of learners.js: reads one job a line, as JSON, and answers each with a line."""

import json
import sys
import time

import numpy as np
import sklearn
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

ESTIMATORS = {
    "logistic": LogisticRegression,
    "tree": DecisionTreeClassifier,
    "forest": RandomForestClassifier,
    "adaboost": AdaBoostClassifier,
}


def arrays(table):
    return np.array(table["rows"]), np.array(table["classes"])


def measure(job):
    training, held_out = arrays(job["training"]), arrays(job["heldOut"])
    model = ESTIMATORS[job["learner"]](random_state=job["seed"], **job["options"])
    fits, start = 0, time.process_time()
    while (ms := 1000 * (time.process_time() - start)) < job["leastMs"]:
        model.fit(*training)
        fits += 1
    return {"ms": ms / fits, "accuracy": model.score(*held_out)}


print(json.dumps({"version": sklearn.__version__}), flush=True)
for line in sys.stdin:
    print(json.dumps(measure(json.loads(line))), flush=True)
