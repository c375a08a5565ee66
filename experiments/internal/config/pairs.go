package config

import "reflect"

const trainPairsKey = "train_pairs"

// trainPairs reads the key train_pairs, which may be absent, for a method's setup.
func (b builder) trainPairs(n *node, s Setup) (count int, err error) {
	if n == nil {
		return 0, nil
	}
	switch err := decode(n, reflect.ValueOf(&count).Elem(), parseRules("min=0")); {
	case err != nil || count == 0:
		return 0, err
	case count == 1:
		return 0, n.errorf("it takes two pairs to have one of each kind").advise("write 2 or more, or 0 for all")
	case !b.task.Pairs:
		return 0, n.errorf("%s is for the task %s, not %s", trainPairsKey, Verification, b.task.Name).advise("remove it")
	case len(s.Members) > 0:
		return 0, n.errorf("%s reads the scores of other methods, and no training pairs", s.Params.Kind()).advise("give " + trainPairsKey + " to those methods")
	}
	return count, nil
}
