package dataset

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/highorder/highorder/experiments/internal/fetch"
	"github.com/highorder/highorder/experiments/internal/input"
)

// pigoModule ships the trained face, pupil and landmark detectors.
func pigoModule() fetch.Module {
	return fetch.Module{
		Path:    "github.com/esimov/pigo",
		Version: "v1.4.6",
		Files: []fetch.ModuleFile{
			{Name: "cascade/facefinder", SHA256: "d8014993e7298c7b1865d1f8b855d6dbf4ec5c808bf879e2091ab6837abf90cd"},
			{Name: "cascade/puploc", SHA256: "aa01adf34e5af6ed333be75e934275fc39fba2b63790cb340353b2d459c96ccc"},
			{Name: "cascade/lps/lp312", SHA256: "f36f8ff56b61b982d20cfc63efadf627d7960850d24d954ce13d0552ba8f74f4"},
			{Name: "cascade/lps/lp38", SHA256: "5056ae37210c49511ada2dfcf35a8c34b742c5f8a44729cc65be8fb4e932a948"},
			{Name: "cascade/lps/lp42", SHA256: "3b7d22017b2f142c9bca5cc118f0a3ff2e4e9e12e4427314c63a9953c0dccdb7"},
			{Name: "cascade/lps/lp44", SHA256: "c63d2a04bdf058923b3c7fa1b1b5c77de7e007bf71a585f20c7cfbb3b8a7f96a"},
			{Name: "cascade/lps/lp46", SHA256: "f5d08fa7c700387f3a34a8ac23a1cac2eeb9d74c766efb2a95c50eb2bfacbfb7"},
			{Name: "cascade/lps/lp81", SHA256: "5085fa475d1bfa2e16e2597d1e0b0a9bdd5c733d5053e303599abda0bc166df6"},
			{Name: "cascade/lps/lp82", SHA256: "61ba39229d9c15bed02277ee804abb3363f97048a0b428158fb87803dec4d8f8"},
			{Name: "cascade/lps/lp84", SHA256: "2389ac114b9e18a2f6036fe9728be47baca012d42993167b8146a7cfe96b334f"},
			{Name: "cascade/lps/lp93", SHA256: "7e7ad437cb7488a3c37f2cbcadb0a5ee9ee4561fd17085de5eb5ec62b66480bd"},
		},
	}
}

const (
	cascadeFolder = "cascade"
	// pigoFolder stands for the module's root in the data root.
	pigoFolder = "pigo"
)

// Cascades returns a reader of the files in pigo's cascade folder, such as
// "facefinder" and "lps/lp38". It fails with a *MissingError if they are not here.
func Cascades(ctx context.Context, env Env) (read func(name string) ([]byte, error), err error) {
	dir, err := cascadesDir(ctx, env)
	if err != nil {
		return nil, err
	}
	pigo := pigoModule()
	return func(name string) ([]byte, error) {
		for _, f := range pigo.Files {
			if f.Name == cascadeFolder+"/"+name {
				return f.Read(dir)
			}
		}
		return nil, fmt.Errorf("%s has no cascade %q", pigo, name)
	}, nil
}

func cascadesDir(ctx context.Context, env Env) (string, error) {
	if dir, err := findCascades(env.Root, ""); !fetch.IsMissing(err) {
		return dir, err
	}
	dir, err := pigoModule().Provide(ctx, env)
	if missing, ok := errors.AsType[*MissingError](err); ok {
		return fetch.Obtain(ctx, env, cascadeSupply(), func(root string) (string, error) { return findCascades(root, missing.Remedy) })
	}
	return dir, err
}

func findCascades(root, remedy string) (string, error) {
	dir := filepath.Join(root, pigoFolder)
	if root == "" || !fetch.Occupied(filepath.Join(dir, cascadeFolder)) {
		return "", &MissingError{Name: "pigo's face detector", Remedy: remedy}
	}
	for _, f := range pigoModule().Files {
		if _, err := f.Read(dir); err != nil {
			if bad, ok := errors.AsType[*input.Error](err); ok {
				bad.Remedy = "remove " + dir + " and try again"
			}
			return "", err
		}
	}
	return dir, nil
}
